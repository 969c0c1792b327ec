package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/iotest"
)

func TestOpenedFileReadsAsAReaderShouldUntilItIsClosed(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.txt")
	content := []byte("one line\nand another\n")
	if err := os.WriteFile(name, content, 0o666); err != nil {
		t.Fatal(err)
	}

	file, err := openFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(iotest.TestReader(file, content), file.Close()); err != nil {
		t.Fatal(err)
	}

	// The next file is likely to get the number that the first had.
	next, err := openFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if n, _ := file.Read(make([]byte, 1)); n > 0 || file.Close() == nil {
		t.Error("the closed file can still be used")
	}
	if err := next.Close(); err != nil {
		t.Error(err)
	}
}

func TestMissingFileFailsAsItDoesInPackageOS(t *testing.T) {
	name := filepath.Join(t.TempDir(), "absent")
	_, want := os.Open(name)
	_, got := openFile(name)
	if !errors.Is(got, fs.ErrNotExist) || got.Error() != Cause(want).Error() {
		t.Errorf("got %v, want %v", got, Cause(want))
	}
}
