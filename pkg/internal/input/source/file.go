package source

import (
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bx/pkg/internal/base/natural"
)

// A tree is where files lie: the disk, an archive or a pipe. Its paths use forward slashes.
type tree interface {
	open(path string) (io.ReadCloser, error)
	// list returns the names in a folder, in natural order.
	list(dir string) []string
}

// A File is one input, not yet opened.
type File struct {
	// Name is the file as messages and records give it, such as "runs.tar!a/b.json".
	Name string
	// Below is the path from the operand down to the file.
	Below string
	// Named says that the user named this very file.
	Named bool
	// Err is set if the file is already known to be unreadable.
	Err error
	// Special marks a FIFO, socket or device met in a walk. Opening one could block.
	Special bool
	Limits  Limits

	// tree holds the file, at path.
	tree tree
	path string
	// prefix is what Name has before path, such as "runs.tar!". It is empty outside archives.
	prefix string
	// depth counts the archives around the file.
	depth int
	// neighbours is the listing of the file's folder, if the walk has made one already.
	neighbours []string
}

// IsPipe reports whether the file is a stream, whose end may be far off.
func (f *File) IsPipe() bool {
	_, ok := f.tree.(*pipe)
	return ok
}

func (f *File) isOnDisk() bool {
	_, ok := f.tree.(disk)
	return ok
}

// Base returns the file's name without its folder.
func (f *File) Base() string { return path.Base(f.path) }

// PlainBase is Base in lower case, without a compression suffix.
func (f *File) PlainBase() string { return Uncompressed(strings.ToLower(f.Base())) }

// Dir returns the name of the file's folder. At the top of an archive, that is the archive's name.
func (f *File) Dir() string {
	dir := path.Dir(f.path)
	if dir == "." && f.prefix != "" {
		return strings.TrimSuffix(f.prefix, memberSeparator)
	}
	return f.prefix + dir
}

// Folders returns the names of the folders that lead to the file, the nearest
// first, including those above the working directory.
func (f *File) Folders() []string {
	dir := path.Dir(f.path)
	if f.isOnDisk() {
		if absolute, err := filepath.Abs(dir); err == nil {
			dir = filepath.ToSlash(absolute)
		}
	}

	folders := strings.Split(dir, "/")
	slices.Reverse(folders)
	return folders
}

// List returns the names in a folder, given relative to the file's own, in natural order.
func (f *File) List(dir string) []string {
	if f.hasListing(dir) {
		return f.neighbours
	}
	return f.tree.list(path.Join(path.Dir(f.path), dir))
}

func (f *File) hasListing(dir string) bool { return dir == "." && f.neighbours != nil }

// Sibling returns the file at a path relative to this one's folder, or a
// compressed form of it, or nil if there is neither.
func (f *File) Sibling(relative string) *File {
	dir := path.Dir(relative)
	for _, suffix := range [...]string{"", ".gz", ".zst"} {
		name := path.Base(relative) + suffix
		if !f.exists(dir, name) {
			continue
		}

		found := path.Join(path.Dir(f.path), dir, name)
		return &File{
			Name:   f.prefix + found,
			Below:  path.Join(path.Dir(f.Below), dir, name),
			Limits: f.Limits,
			tree:   f.tree,
			path:   found,
			prefix: f.prefix,
			depth:  f.depth,
		}
	}
	return nil
}

// exists reports whether a folder, given relative to the file's own, holds the name.
func (f *File) exists(dir, name string) bool {
	// Listing a large folder once for each of its files would take quadratic time.
	if f.isOnDisk() && !f.hasListing(dir) {
		info, err := os.Stat(path.Join(path.Dir(f.path), dir, name))
		return err == nil && info.Mode().IsRegular()
	}

	_, found := slices.BinarySearchFunc(f.List(dir), name, natural.Compare)
	return found
}
