//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// oldFile makes a file that holds "old", alone in its folder.
func oldFile(t *testing.T) string {
	t.Helper()
	return fixture.Write(t, filepath.Join(t.TempDir(), "out"), "old")
}

// startWriting creates a file and writes "new" to it, but does not commit it.
func startWriting(t *testing.T, name string) *File {
	t.Helper()
	f, err := Create(name)
	must(t, err)

	_, err = f.WriteString("new")
	must(t, err)
	return f
}

func checkContent(t *testing.T, name, want string) {
	t.Helper()
	if got := fixture.Read(t, name); got != want {
		t.Errorf("the file holds %q, want %q", got, want)
	}
}

func checkNoTemporaryFile(t *testing.T, beside string) {
	t.Helper()
	left, err := filepath.Glob(filepath.Join(filepath.Dir(beside), TempPrefix+"*"))
	if err != nil || len(left) > 0 {
		t.Errorf("temporary files: %v, %v", left, err)
	}
}

func TestFileChangesOnlyAtCommit(t *testing.T) {
	name := oldFile(t)
	f := startWriting(t, name)
	checkContent(t, name, "old")

	must(t, f.Commit())
	f.Discard()
	checkContent(t, name, "new")
	checkNoTemporaryFile(t, name)
}

func TestDiscardLeavesTheOldFile(t *testing.T) {
	name := oldFile(t)
	startWriting(t, name).Discard()

	checkContent(t, name, "old")
	checkNoTemporaryFile(t, name)
}

func TestFailedCommitLeavesNothingBehind(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out")
	f := startWriting(t, name)
	must(t, os.Mkdir(name, 0o777))

	if err := f.Commit(); err == nil {
		t.Error("a file replaced a folder")
	}
	checkNoTemporaryFile(t, name)
}

func TestWriteKeepsALinkAndAPrivateMode(t *testing.T) {
	name := oldFile(t)
	must(t, os.Chmod(name, 0o600))
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(name, link))

	must(t, Write(link, []byte("new")))
	checkContent(t, name, "new")

	info, err := os.Stat(name)
	must(t, err)
	if info.Mode() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestPipeIsWrittenDirectly(t *testing.T) {
	name := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(name, 0o600))
	pipe, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)

	must(t, Write(name, []byte("new")))

	got := make([]byte, 10)
	n, err := pipe.Read(got)
	if err != nil || string(got[:n]) != "new" {
		t.Errorf("the pipe gave %q, %v", got[:n], err)
	}
	must(t, pipe.Close())
}

func TestUnwritablePlacesAreErrors(t *testing.T) {
	if err := Write(filepath.Join(t.TempDir(), "absent", "out"), nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("in a missing folder: got %v", err)
	}
	if err := Write(t.TempDir(), nil); err == nil {
		t.Error("a folder was written")
	}
}

// The test runs itself again as a child process, which terminates itself while it writes.
func TestSignalRemovesTheTemporaryFile(t *testing.T) {
	const childVariable = "BX_TEST_INTERRUPTED_FILE"
	if signal.Ignored(syscall.SIGTERM) {
		t.Skip("SIGTERM is ignored")
	}

	if name := os.Getenv(childVariable); name != "" {
		startWriting(t, name)
		must(t, syscall.Kill(os.Getpid(), syscall.SIGTERM))
		time.Sleep(time.Minute)
		t.Fatal("the process outlived the signal")
	}

	name := oldFile(t)
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), childVariable+"="+name)
	err := child.Run()

	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok || exit.Sys().(syscall.WaitStatus).Signal() != syscall.SIGTERM {
		t.Errorf("the child ended with %v", err)
	}
	checkContent(t, name, "old")
	checkNoTemporaryFile(t, name)
}
