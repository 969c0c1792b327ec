package source

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"bx/pkg/internal/base/natural"
)

// maxLinkHops bounds a chain of links within an archive, which may be a loop.
const maxLinkHops = 16

// A member is a file in an archive.
type member struct {
	path string
	open func() (io.ReadCloser, error)
	// link is the path of the member whose content this one has, if it is a hard or symbolic link.
	link     string
	symbolic bool
}

// memberPath cleans a name in an archive: it has forward slashes, and no "/", "." or ".." before it.
func memberPath(name string) string {
	rooted := "/" + strings.ReplaceAll(name, `\`, "/")
	return strings.TrimPrefix(path.Clean(rooted), "/")
}

// makeSymlink makes m a symbolic link to a target that is relative to its folder.
func (m *member) makeSymlink(target string) {
	m.link = path.Join(path.Dir(m.path), target)
	m.symbolic = true
}

// An archive is the tree of files in a tar or zip.
type archive struct {
	// members are in the archive's own order.
	members []*member
	byPath  map[string]*member
	// folders holds the names in each folder, in natural order.
	folders map[string][]string
	close   func()
}

func newArchive(members []*member, closeArchive func()) *archive {
	a := &archive{byPath: map[string]*member{}, folders: map[string][]string{}, close: closeArchive}
	for _, m := range members {
		if m.path == "" {
			continue
		}

		// As when unpacking, a later member of the same name replaces an earlier one.
		a.byPath[m.path] = m
		a.members = append(a.members, m)
		a.addToFolder(m.path)
	}

	for dir, names := range a.folders {
		slices.SortFunc(names, natural.Compare)
		a.folders[dir] = slices.Compact(names)
	}
	return a
}

// addToFolder lists a path in its folder, and each new folder in the one above.
func (a *archive) addToFolder(name string) {
	for name != "." {
		dir := path.Dir(name)
		_, known := a.folders[dir]
		a.folders[dir] = append(a.folders[dir], path.Base(name))
		if known {
			return
		}
		name = dir
	}
}

func (a *archive) list(dir string) []string { return a.folders[dir] }

func (a *archive) open(name string) (io.ReadCloser, error) {
	for range maxLinkHops {
		m := a.byPath[name]
		if m == nil {
			break
		}
		if m.link == "" {
			return m.open()
		}
		name = m.link
	}
	return nil, fs.ErrNotExist
}

// isInput reports whether a walk would yield the member, had the archive been unpacked.
func (a *archive) isInput(m *member) bool {
	replaced := a.byPath[m.path] != m
	// A symbolic link to something that is read anyway adds nothing.
	repeated := m.symbolic && (a.byPath[m.link] != nil || a.folders[m.link] != nil)
	clutter := slices.ContainsFunc(strings.Split(m.path, "/"), isClutter)
	return !replaced && !repeated && !clutter
}
