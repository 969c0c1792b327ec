package source

import (
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"bx/pkg/internal/base/atomicfile"
	"bx/pkg/internal/base/lists"
)

// Walk yields the files at and below the operands, in natural order, and what
// symbolic links lead to after that. It yields no file twice. "-" is stdin.
func Walk(operands []string, stdin io.Reader, limits Limits) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		w := walker{limits: limits, yield: yield, roots: map[string]bool{}}
		for _, operand := range operands {
			if operand == "-" {
				w.emit(Pipe(StdinName, stdin, limits))
			} else {
				w.walkOperand(operand)
			}
		}
	}
}

// isClutter reports whether a name is one that other tools leave among results.
func isClutter(name string) bool {
	switch name {
	case ".git", ".DS_Store", "__MACOSX":
		return true
	}
	return strings.HasPrefix(name, "._") || strings.HasPrefix(name, atomicfile.TempPrefix)
}

// A location is a file or folder on disk, under the three paths that a walk needs.
type location struct {
	// name is the path as the user would write it.
	name string
	// below is the path from the operand down. It is empty for the operand itself.
	below string
	// resolved is the absolute path without symbolic links.
	resolved string
}

func (l location) child(name string) location {
	return location{
		name:     joinName(l.name, '/', name),
		below:    joinName(l.below, '/', name),
		resolved: joinName(l.resolved, filepath.Separator, name),
	}
}

// joinName is [filepath.Join] for a clean path and a name from its listing, which need no cleaning.
func joinName(folder string, separator byte, name string) string {
	switch {
	case folder == "" || folder == ".":
		return name
	case folder[len(folder)-1] == separator:
		return folder + name
	}
	return folder + string(separator) + name
}

// A walker holds the state of one [Walk].
type walker struct {
	limits Limits
	yield  func(*File) bool
	// stopped says that the caller wants no more files.
	stopped bool
	// roots holds the resolved paths of operands and link targets. All else that
	// was visited lies below one, so memory does not grow with the tree.
	roots map[string]bool
	// links are the symbolic links that have been met and not yet followed.
	links []location
}

func (w *walker) emit(f *File) {
	if !w.stopped {
		w.stopped = !w.yield(f)
	}
}

func (w *walker) emitError(at location, err error) {
	f := w.fileAt(at)
	f.Err = Cause(err)
	w.emit(f)
}

func (w *walker) fileAt(at location) *File {
	f := OnDisk(at.name, w.limits)
	if at.below != "" {
		f.Below = at.below
		f.Named = false
	}
	return f
}

// walkOperand follows links last, so that a file that a link also leads to gets its own name.
func (w *walker) walkOperand(operand string) {
	w.walkRoot(location{name: filepath.ToSlash(filepath.Clean(operand))})

	for len(w.links) > 0 {
		link := w.links[0]
		w.links = w.links[1:]
		w.walkRoot(link)
	}
}

// walkRoot walks an operand, or what a symbolic link leads to.
func (w *walker) walkRoot(root location) {
	info, err := os.Stat(root.name)
	if err != nil {
		w.emitError(root, err)
		return
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		w.emitStream(root)
		return
	}

	root.resolved, err = resolve(root.name)
	if err != nil {
		w.emitError(root, err)
		return
	}
	if w.visited(root.resolved) {
		return
	}

	if info.IsDir() {
		w.walkFolder(root)
	} else {
		w.emit(w.fileAt(root))
	}
	w.roots[root.resolved] = true
}

// emitStream makes a FIFO or device readable only if the user named it, as <(command) does.
func (w *walker) emitStream(at location) {
	f := w.fileAt(at)
	if f.Named {
		f.tree = newPipe(&lazyFile{name: f.Name})
	} else {
		f.Special = true
	}
	w.emit(f)
}

func (w *walker) walkFolder(folder location) {
	entries, err := readDir(folder.name)
	if err != nil {
		w.emitError(folder, err)
	}

	names := lists.Map(entries, fs.DirEntry.Name)
	for _, entry := range entries {
		if w.stopped {
			return
		}
		at := folder.child(entry.Name())
		if isClutter(entry.Name()) || w.roots[at.resolved] {
			continue
		}

		switch {
		case entry.Type()&fs.ModeSymlink != 0:
			w.links = append(w.links, at)
		case entry.IsDir():
			w.walkFolder(at)
		default:
			f := w.fileAt(at)
			f.neighbours = names
			f.Special = !entry.Type().IsRegular()
			w.emit(f)
		}
	}
}

// visited reports whether a resolved path is, or lies below, a root that has been walked.
func (w *walker) visited(resolved string) bool {
	for !w.roots[resolved] {
		parent := filepath.Dir(resolved)
		if parent == resolved {
			return false
		}
		resolved = parent
	}
	return true
}

// resolve returns the absolute path without symbolic links.
func resolve(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
