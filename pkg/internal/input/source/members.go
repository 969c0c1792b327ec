package source

import (
	"fmt"
	"iter"
	"path"
	"strings"
)

// maxArchiveDepth bounds archives within archives.
const maxArchiveDepth = 4

// memberSeparator parts an archive's name from the path of a file within it.
const memberSeparator = "!"

// Members calls visit for each file in the archive that c holds. It consumes c.
// Nothing is unpacked to disk, and a tar's checksum is verified before the first visit.
func (f *File) Members(c *Content, visit func(*File)) error {
	if f.depth == maxArchiveDepth {
		return fmt.Errorf("archives are nested more than %d deep", maxArchiveDepth)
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

	for _, m := range a.members {
		if a.isInput(m) {
			visit(f.memberFile(a, m))
		}
	}
	return nil
}

// memberFile makes a File of a member of the archive that f is.
func (f *File) memberFile(a *archive, m *member) *File {
	// An archive that a walk found counts as a folder, named without its suffixes.
	below := m.path
	if !f.Named {
		below = path.Join(archiveStem(f.Below), m.path)
	}

	prefix := f.Name + memberSeparator
	return &File{
		Name:   prefix + m.path,
		Below:  below,
		Limits: f.Limits,
		tree:   a,
		path:   m.path,
		prefix: prefix,
		depth:  f.depth + 1,
	}
}

// archiveStem takes the suffixes of compression and archives off a name.
func archiveStem(name string) string {
	name = Uncompressed(name)
	for _, suffix := range [...]string{".tar", ".tgz", ".zip"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// Unpacked yields the files, with each archive replaced by its members and without
// special files. It yields an error with each file that cannot be opened.
func Unpacked(files iter.Seq[*File]) iter.Seq2[*File, error] {
	return func(yield func(*File, error) bool) {
		for file := range files {
			if file.Special {
				continue
			}
			if !file.yieldUnpacked(yield) {
				return
			}
		}
	}
}

// yieldUnpacked yields the file, or its members if it is an archive. It reports whether the caller wants more.
func (f *File) yieldUnpacked(yield func(*File, error) bool) bool {
	// Of the many files in a walk, only those that are named like archives are worth opening.
	hasArchiveName := archiveStem(f.Base()) != Uncompressed(f.Base())
	if !f.Named && !hasArchiveName {
		return yield(f, f.Err)
	}

	content, err := f.Open()
	if err != nil {
		return yield(f, err)
	}
	if !content.IsArchive() {
		content.Close()
		return yield(f, nil)
	}
	defer content.Close()

	wantsMore := true
	err = f.Members(content, func(member *File) {
		if wantsMore {
			wantsMore = yield(member, nil)
		}
	})
	if err != nil {
		return yield(f, err)
	}
	return wantsMore
}
