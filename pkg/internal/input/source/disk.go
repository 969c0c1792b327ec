package source

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/natural"
)

// OnDisk makes a File of a path.
func OnDisk(name string, limits Limits) *File {
	name = filepath.ToSlash(name)
	return &File{Name: name, Below: name, Named: true, Limits: limits, tree: disk{}, path: name}
}

// disk is the tree of the operating system's files.
type disk struct{}

func (disk) open(name string) (io.ReadCloser, error) { return openFile(name) }

func (disk) list(dir string) []string {
	entries, _ := readDir(dir) // the walk reports a folder that cannot be read
	return lists.Map(entries, fs.DirEntry.Name)
}

// readDir returns a folder's entries in natural order. With an error, it returns those that it could read.
func readDir(name string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(name)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return natural.Compare(a.Name(), b.Name()) })
	return entries, err
}
