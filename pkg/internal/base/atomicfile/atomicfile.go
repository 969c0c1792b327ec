// Package atomicfile writes a file so that it appears whole or not at all.
//
// The content goes to a temporary file in the same folder, which is renamed once it
// is complete. Until then, an earlier file of that name stays as it was. Start with
// [Write] for content that is at hand, or [Create] for a stream.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// TempPrefix starts the name of an output file that is still being written.
const TempPrefix = ".bx-tmp-"

// newFileMode is the mode of a new file, before the umask is taken from it.
const newFileMode fs.FileMode = 0o666

// A File is being written under a temporary name. End it with Commit or Discard.
type File struct {
	*os.File
	// target is the name that Commit gives. It is "" when a device or pipe is written directly.
	target string
	// signals receives the signals that end the process. It is nil if they are not watched.
	signals chan os.Signal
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

// Create starts a file that Commit will give the name. If the process is
// interrupted first, the temporary file is removed and the process ends.
func Create(name string) (*File, error) {
	f, err := CreateUnguarded(name)
	if err != nil {
		return nil, err
	}

	if f.isTemporary() {
		f.startGuard()
	}
	return f, nil
}

// CreateUnguarded is Create for a caller that handles signals itself.
func CreateUnguarded(name string) (*File, error) {
	existing, err := os.Stat(name)
	if err != nil {
		// Usually there is no such file yet. Creating one reports any other cause.
		return createTemporary(name, newFileMode)
	}

	// These names lead to a regular file if the shell redirected to one, which must not be replaced.
	isDescriptor := name == "/dev/stdout" || strings.HasPrefix(name, "/dev/fd/")
	if isDescriptor || !existing.Mode().IsRegular() {
		return openDirectly(name)
	}
	return createTemporary(name, existing.Mode().Perm())
}

// openDirectly opens a device or a pipe, which cannot be replaced by renaming.
func openDirectly(name string) (*File, error) {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	return &File{File: file}, nil
}

// createTemporary creates a file beside target, since renaming works only within a file system.
func createTemporary(target string, mode fs.FileMode) (*File, error) {
	// A link stays, and the file that it leads to is replaced.
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}

	name := filepath.Join(filepath.Dir(target), TempPrefix+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	return &File{File: file, target: target}, nil
}

func (f *File) isTemporary() bool { return f.target != "" }

// Commit closes the file and gives it its name.
func (f *File) Commit() error {
	defer f.stopGuard()

	err := f.Close()
	if !f.isTemporary() {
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

// Discard removes what was written, and leaves an earlier file as it was. After
// Commit it does nothing, so it can be deferred.
func (f *File) Discard() {
	defer f.stopGuard()

	// Errors are ignored, because the caller is reporting the one that matters.
	_ = f.Close()
	if f.isTemporary() {
		_ = os.Remove(f.Name())
	}
}
