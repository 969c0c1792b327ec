package source

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"bx/pkg/internal/base/natural"
)

// MaxArchiveDepth bounds archives within archives.
const MaxArchiveDepth = 4

func (c *Content) isZip() bool { return bytes.HasPrefix(c.start(), []byte("PK\x03\x04")) }

func (c *Content) isTar() bool {
	if bytes.IndexByte(c.start(), 0) < 0 {
		return false
	}
	header, _ := c.reader.Peek(262)
	return bytes.HasSuffix(header, []byte("ustar")) && len(header) == 262
}

// A member is a file in an archive.
type member struct {
	path string
	// link is the member whose content this one has, if it is a hard or symbolic link.
	link     string
	symbolic bool
	open     func() (io.ReadCloser, error)
}

type archive struct {
	members []*member
	byPath  map[string]*member
	folders map[string][]string
	close   func()
}

func memberPath(name string) string {
	return strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(name, `\`, "/")), "/")
}

func (a *archive) index() {
	a.byPath, a.folders = map[string]*member{}, map[string][]string{}
	for _, m := range a.members {
		// As when unpacking, a later member of the same name replaces an earlier one.
		a.byPath[m.path] = m
		for name := m.path; name != "." && name != ""; name = path.Dir(name) {
			_, known := a.folders[path.Dir(name)]
			a.folders[path.Dir(name)] = append(a.folders[path.Dir(name)], path.Base(name))
			if known {
				break
			}
		}
	}
	for dir, names := range a.folders {
		slices.SortFunc(names, natural.Compare)
		a.folders[dir] = slices.Compact(names)
	}
}

func (a *archive) list(dir string) []string { return a.folders[dir] }

func (a *archive) open(name string) (io.ReadCloser, error) {
	for range 16 {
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

// Members calls visit for each file in the archive that c holds. It consumes c.
// Nothing is unpacked to disk, and a tar's checksum is verified before the first visit.
func (f *File) Members(c *Content, visit func(*File)) error {
	if f.depth == MaxArchiveDepth {
		return fmt.Errorf("archives are nested more than %d deep", MaxArchiveDepth)
	}
	read := readTar
	if c.isZip() {
		read = readZip
	}
	a, err := read(f, c)
	if err != nil {
		return err
	}
	defer a.close()
	a.index()
	below := ""
	if !f.Named {
		below = archiveStem(f.Below)
	}
	for _, m := range a.members {
		// As on disk, a symbolic link to a file that is read anyway adds nothing.
		repeated := m.symbolic && (a.byPath[m.link] != nil || a.folders[m.link] != nil)
		if a.byPath[m.path] == m && !repeated && !slices.ContainsFunc(strings.Split(m.path, "/"), isLitter) {
			visit(&File{Name: f.Name + "!" + m.path, Below: path.Join(below, m.path), Limits: f.Limits,
				tree: a, path: m.path, prefix: f.Name + "!", depth: f.depth + 1})
		}
	}
	return nil
}

func archiveStem(name string) string {
	name = Uncompressed(name)
	for _, suffix := range [...]string{".tar", ".tgz", ".zip"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// Unpacked yields the files, with each archive replaced by
// its members. It yields an error for what cannot be opened.
func Unpacked(files iter.Seq[*File]) iter.Seq2[*File, error] {
	return func(yield func(*File, error) bool) {
		going := true
		for file := range files {
			err := file.Err
			if err == nil && !file.Special && (file.Named || archiveStem(file.Base()) != Uncompressed(file.Base())) {
				var content *Content
				if content, err = file.Open(); err == nil {
					isArchive := content.IsArchive()
					if isArchive {
						err = file.Members(content, func(member *File) { going = going && yield(member, nil) })
					}
					if content.Close(); isArchive && err == nil && going {
						continue
					}
				}
			}
			if !going || !file.Special && !yield(file, err) {
				return
			}
		}
	}
}
