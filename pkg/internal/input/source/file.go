// Package source finds input files and opens them: in folders, archives and
// pipes, compressed or not, and in whichever way their text was saved.
package source

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bx/pkg/internal/base/natural"
)

// Limits bound what one input may cost, in bytes.
type Limits struct {
	// Size bounds a file after decompression.
	Size int64
	// Value bounds what is held in memory at once: a line, a kept JSON value,
	// or an archive that cannot be read in place.
	Value int64
	// Window bounds the history that a zstd stream may demand.
	Window int64
}

// DefaultLimits lie far above real use.
func DefaultLimits() Limits {
	return Limits{Size: 64 << 30, Value: DefaultMaxValue, Window: 128 << 20}
}

// A tree is a disk, an archive or a pipe. Its paths use forward slashes.
type tree interface {
	open(path string) (io.ReadCloser, error)
	list(dir string) []string
}

// A File is one input.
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

	tree tree
	path string
	// prefix leads Name inside an archive; depth counts the archives around the file.
	prefix string
	depth  int
	// neighbours is the folder's listing, where the walk has it already.
	neighbours []string
}

// StdinName is the Name of standard input.
const StdinName = "(stdin)"

// Pipe makes a File of a stream that can be read only once.
func Pipe(name string, r io.Reader, limits Limits) *File {
	return &File{Name: name, Below: name, Named: true, Limits: limits, tree: &pipe{source: r, limit: replayLimit}, path: name}
}

// OnDisk makes a File of a path.
func OnDisk(name string, limits Limits) *File {
	name = filepath.ToSlash(name)
	return &File{Name: name, Below: name, Named: true, Limits: limits, tree: disk{}, path: name}
}

// IsPipe reports whether the file is a stream, whose end may be far off.
func (f *File) IsPipe() bool {
	_, ok := f.tree.(*pipe)
	return ok
}

// Base returns the file's name without its folder.
func (f *File) Base() string { return path.Base(f.path) }

// PlainBase is Base in lower case, without a compression suffix.
func (f *File) PlainBase() string { return Uncompressed(strings.ToLower(f.Base())) }

// Dir returns the name of the file's folder.
func (f *File) Dir() string {
	dir := path.Dir(f.path)
	if dir == "." && f.prefix != "" {
		return strings.TrimSuffix(f.prefix, "!")
	}
	return f.prefix + dir
}

// Folders returns the names of the folders that lead to the file, the nearest
// first, including those above the working directory.
func (f *File) Folders() []string {
	dir := path.Dir(f.path)
	if _, onDisk := f.tree.(disk); onDisk {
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
	if dir == "." && f.neighbours != nil {
		return f.neighbours
	}
	return f.tree.list(path.Join(path.Dir(f.path), dir))
}

// Sibling returns the file at a path relative to this one's folder, or a
// compressed form of it, or nil if there is neither.
func (f *File) Sibling(relative string) *File {
	dir, base := path.Dir(relative), path.Base(relative)
	for _, suffix := range [...]string{"", ".gz", ".zst"} {
		if name := base + suffix; f.has(dir, name) {
			found := path.Join(path.Dir(f.path), dir, name)
			return &File{Name: f.prefix + found, Below: path.Join(path.Dir(f.Below), dir, name),
				Limits: f.Limits, tree: f.tree, path: found, prefix: f.prefix, depth: f.depth}
		}
	}
	return nil
}

// has never lists a folder on disk, which for each of a large folder's files would be quadratic.
func (f *File) has(dir, name string) bool {
	if _, onDisk := f.tree.(disk); onDisk && (dir != "." || f.neighbours == nil) {
		info, err := os.Stat(path.Join(path.Dir(f.path), dir, name))
		return err == nil && info.Mode().IsRegular()
	}
	_, found := slices.BinarySearchFunc(f.List(dir), name, natural.Compare)
	return found
}

type disk struct{}

func (disk) open(name string) (io.ReadCloser, error) { return openFile(name) }

func (disk) list(dir string) []string {
	entries, _ := readDir(dir) // the walk reports a folder that cannot be read
	return namesOf(entries)
}

// Cause strips the operation and path from a file error, as messages name the file already.
func Cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// DefaultMaxValue is the default of [Limits.Value].
const DefaultMaxValue = 256 << 20
