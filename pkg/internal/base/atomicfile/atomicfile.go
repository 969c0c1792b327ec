// Package atomicfile writes a file so that it appears whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
)

// A File is being written under a temporary name.
type File struct {
	*os.File
	// target is "" when a device or pipe is written directly.
	target  string
	signals chan os.Signal
}

// Create starts a file that Commit will give the name. If the process is
// interrupted first, the temporary file is removed and the process ends.
func Create(name string) (*File, error) {
	f, err := CreateUnguarded(name)
	if err == nil && f.target != "" {
		f.signals = make(chan os.Signal, 1)
		for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
			if !signal.Ignored(s) {
				signal.Notify(f.signals, s)
			}
		}
		go f.removeOnSignal(f.signals)
	}
	return f, err
}

// CreateUnguarded is Create for a caller that handles signals itself.
func CreateUnguarded(name string) (*File, error) {
	info, statErr := os.Stat(name)
	if statErr == nil && (!info.Mode().IsRegular() || name == "/dev/stdout" || strings.HasPrefix(name, "/dev/fd/")) {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return nil, err
		}
		return &File{File: file}, nil
	}
	if real, err := filepath.EvalSymlinks(name); err == nil {
		name = real
	}
	mode := fs.FileMode(0o666)
	if statErr == nil {
		mode = info.Mode().Perm()
	}
	file, err := os.OpenFile(filepath.Join(filepath.Dir(name), TempPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	return &File{File: file, target: name}, nil
}

func (f *File) removeOnSignal(signals <-chan os.Signal) {
	s, ok := <-signals
	if !ok {
		return
	}
	_ = os.Remove(f.Name()) // the process is ending, with no one to tell
	// Dying of the signal itself tells make and shells to stop too.
	signal.Reset(s)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) != nil {
		_ = self.Kill()
	}
}

func (f *File) stopGuard() {
	if f.signals != nil {
		signal.Stop(f.signals)
		close(f.signals)
		f.signals = nil
	}
}

// Commit closes the file and gives it its name.
func (f *File) Commit() error {
	defer f.stopGuard()
	err := f.Close()
	if f.target == "" {
		return err
	}
	if err == nil {
		err = os.Rename(f.Name(), f.target)
	}
	if err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return nil
}

// Discard removes what was written, and leaves an earlier file as it was. After Commit it does nothing.
func (f *File) Discard() {
	defer f.stopGuard()
	// The caller is reporting the error that matters.
	_ = f.Close()
	if f.target != "" {
		_ = os.Remove(f.Name())
	}
}

// Write writes a whole file.
func Write(name string, data []byte) error {
	f, err := Create(name)
	if err != nil {
		return err
	}
	if _, err := f.Write(data); err != nil {
		f.Discard()
		return err
	}
	return f.Commit()
}

// TempPrefix starts the name of an output file that is still being written.
const TempPrefix = ".bx-tmp-"
