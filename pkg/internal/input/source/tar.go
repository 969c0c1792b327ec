package source

import (
	"archive/tar"
	"bytes"
	"io"
	"path"
	"slices"
)

// A tar can only be read from its start. Its small members, which the sidecars
// are among, are kept from the first pass; the rest are reached by cursors that
// move forward.
const (
	smallMember = 8 << 10
	smallTotal  = 16 << 20
	idleCursors = 3
)

type tarReader struct {
	file *File
	idle []*cursor
}

type cursor struct {
	content *Content
	*tar.Reader
	// next is the index of the header that Next returns.
	next  int
	owner *tarReader
}

func readTar(f *File, c *Content) (*archive, error) {
	if p, ok := f.tree.(*pipe); ok {
		p.limit = f.Limits.Value
	}
	t := &tarReader{file: f}
	a := &archive{close: t.close}
	reader, kept := tar.NewReader(c), int64(0)
	for index := 0; ; index++ {
		header, err := reader.Next()
		if err == io.EOF {
			return a, c.Verify()
		}
		if err != nil {
			return nil, explain(err)
		}
		m := &member{path: memberPath(header.Name), open: func() (io.ReadCloser, error) { return t.seek(index) }}
		switch {
		case header.Typeflag == tar.TypeLink:
			m.link = memberPath(header.Linkname)
		case header.Typeflag == tar.TypeSymlink:
			m.link, m.symbolic = path.Join(path.Dir(m.path), header.Linkname), true
		case !header.FileInfo().Mode().IsRegular() || header.Typeflag == tar.TypeXGlobalHeader:
			continue
		case header.Size <= smallMember && kept < smallTotal:
			data := make([]byte, header.Size)
			if _, err := io.ReadFull(reader, data); err != nil {
				return nil, explain(io.ErrUnexpectedEOF)
			}
			kept += header.Size
			m.open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
		}
		if m.path != "" {
			a.members = append(a.members, m)
		}
	}
}

// seek returns a reader of a member, from the idle cursor nearest before it or a new one.
func (t *tarReader) seek(index int) (io.ReadCloser, error) {
	var best *cursor
	for _, c := range t.idle {
		if c.next <= index && (best == nil || c.next > best.next) {
			best = c
		}
	}
	t.idle = slices.DeleteFunc(t.idle, func(c *cursor) bool { return c == best })
	if best == nil {
		content, err := t.file.Open()
		if err != nil {
			return nil, err
		}
		best = &cursor{content: content, Reader: tar.NewReader(content), owner: t}
	}
	for ; best.next <= index; best.next++ {
		if _, err := best.Next(); err != nil {
			best.content.Close()
			return nil, explain(err)
		}
	}
	return best, nil
}

func (c *cursor) Close() error {
	t := c.owner
	if t.idle = append(t.idle, c); len(t.idle) > idleCursors {
		t.idle[0].content.Close()
		t.idle = t.idle[1:]
	}
	return nil
}

func (t *tarReader) close() {
	for _, c := range t.idle {
		c.content.Close()
	}
}
