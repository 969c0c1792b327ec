package source

import (
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bx/pkg/internal/base/atomicfile"
	"bx/pkg/internal/base/natural"
)

// isLitter reports whether a name is one that tools leave among results.
func isLitter(name string) bool {
	return name == ".git" || name == ".DS_Store" || name == "__MACOSX" ||
		strings.HasPrefix(name, "._") || strings.HasPrefix(name, atomicfile.TempPrefix)
}

// Walk yields the files at and below the operands, in natural order, and what
// symbolic links lead to after that. It yields no file twice. "-" is stdin.
func Walk(operands []string, stdin io.Reader, limits Limits) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		w := walker{limits: limits, yield: yield, roots: map[string]bool{}}
		for _, operand := range operands {
			if operand == "-" {
				w.emit(Pipe(StdinName, stdin, limits))
				continue
			}
			w.root(place{name: filepath.ToSlash(filepath.Clean(operand))})
			for i := 0; i < len(w.links); i++ {
				w.root(w.links[i])
			}
			w.links = nil
		}
	}
}

// A place is a path as the user would write it, below its operand, and without links.
type place struct{ name, below, real string }

type walker struct {
	limits  Limits
	yield   func(*File) bool
	stopped bool
	// roots holds the real paths of operands and link targets. All else that
	// was visited lies below one, so memory does not grow with the tree.
	roots map[string]bool
	links []place
}

func (w *walker) emit(f *File) { w.stopped = w.stopped || !w.yield(f) }

func (w *walker) file(at place) *File {
	f := OnDisk(at.name, w.limits)
	if at.below != "" {
		f.Below, f.Named = at.below, false
	}
	return f
}

func (w *walker) root(at place) {
	f := w.file(at)
	info, err := os.Stat(at.name)
	if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		w.stream(f)
		return
	}
	if err == nil {
		at.real, err = realPath(at.name)
	}
	switch {
	case err != nil:
		f.Err = Cause(err)
		w.emit(f)
	case w.visited(at.real):
	case info.IsDir():
		w.folder(at)
	default:
		w.emit(f)
	}
	if err == nil {
		w.roots[at.real] = true
	}
}

// stream reads a FIFO or device only if the user named it, as <(command) does.
func (w *walker) stream(f *File) {
	if f.Special = !f.Named; f.Named {
		f.tree = &pipe{source: &lateFile{name: f.Name}, limit: replayLimit}
	}
	w.emit(f)
}

// A lateFile opens at its first read, so that the walk never blocks.
type lateFile struct {
	name string
	file *os.File
}

func (l *lateFile) Read(buf []byte) (n int, err error) {
	if l.file == nil {
		if l.file, err = os.Open(l.name); err != nil {
			return 0, Cause(err)
		}
	}
	return l.file.Read(buf)
}

func realPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func (w *walker) visited(real string) bool {
	for ; !w.roots[real]; real = filepath.Dir(real) {
		if real == filepath.Dir(real) {
			return false
		}
	}
	return true
}

func (w *walker) folder(dir place) {
	entries, err := readDir(dir.name)
	if err != nil {
		f := w.file(dir)
		f.Err = Cause(err)
		w.emit(f)
	}
	names := namesOf(entries)
	for _, entry := range entries {
		name := entry.Name()
		at := place{path.Join(dir.name, name), path.Join(dir.below, name), filepath.Join(dir.real, name)}
		switch {
		case w.stopped:
			return
		case isLitter(name) || w.roots[at.real]:
		case entry.Type()&fs.ModeSymlink != 0:
			w.links = append(w.links, at)
		case entry.IsDir():
			w.folder(at)
		default:
			f := w.file(at)
			f.neighbours, f.Special = names, !entry.Type().IsRegular()
			w.emit(f)
		}
	}
}

func readDir(name string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(name)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return natural.Compare(a.Name(), b.Name()) })
	return entries, err
}

func namesOf(entries []fs.DirEntry) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}
