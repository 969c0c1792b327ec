package source

import (
	"archive/tar"
	"bytes"
	"io"
	"slices"
)

// A tar can only be read from its start. Its small members, such as the metadata
// beside a result, are kept from a first pass. The rest are reached by cursors
// that only move forward, and are reused.
const (
	// maxKeptSize is the size of the largest member that is kept.
	maxKeptSize = 8 << 10
	// maxKeptTotal is the total size at which no more members are kept.
	maxKeptTotal = 16 << 20
	// maxIdleCursors is how many cursors stay open while none reads through them.
	maxIdleCursors = 3
)

// A tar's first header has this signature at this offset.
const (
	tarMagic       = "ustar"
	tarMagicOffset = 257
)

func (c *Content) isTar() bool {
	// A header has NULs early on. Text has none, so a slow pipe of it is not waited for.
	if bytes.IndexByte(c.start(), 0) < 0 {
		return false
	}

	header, err := c.reader.Peek(tarMagicOffset + len(tarMagic))
	return err == nil && string(header[tarMagicOffset:]) == tarMagic
}

// A tarFile opens the members of one tar.
type tarFile struct {
	file *File
	// keptTotal is the size of the members that are held in memory.
	keptTotal int64
	// idle holds the cursors that are free, the one that was freed first at the front.
	idle []*tarCursor
}

// readTar makes the first pass over a tar, which lists its members.
func readTar(f *File, c *Content) (*archive, error) {
	// Cursors open the tar again, so a pipe must remember all of it.
	if p, ok := f.tree.(*pipe); ok {
		p.limit = f.Limits.Value
	}

	t := &tarFile{file: f}
	reader := tar.NewReader(c)
	var members []*member
	for index := 0; ; index++ {
		header, err := reader.Next()
		if err == io.EOF {
			break
		}
		if err != nil {
			return nil, explain(err)
		}
		if !isFileOrLink(header) {
			continue
		}

		m, err := t.readMember(reader, header, index)
		if err != nil {
			return nil, err
		}
		members = append(members, m)
	}

	if err := c.Verify(); err != nil {
		return nil, err
	}
	return newArchive(members, t.close), nil
}

func isFileOrLink(header *tar.Header) bool {
	switch header.Typeflag {
	case tar.TypeLink, tar.TypeSymlink:
		return true
	case tar.TypeXGlobalHeader:
		return false
	}
	return header.FileInfo().Mode().IsRegular()
}

// readMember describes the member whose header has just been read, and keeps its content if that is small.
func (t *tarFile) readMember(content io.Reader, header *tar.Header, index int) (*member, error) {
	m := &member{
		path: memberPath(header.Name),
		open: func() (io.ReadCloser, error) { return t.openMember(index) },
	}

	switch {
	case header.Typeflag == tar.TypeLink:
		m.link = memberPath(header.Linkname)
	case header.Typeflag == tar.TypeSymlink:
		m.makeSymlink(header.Linkname)
	case header.Size <= maxKeptSize && t.keptTotal < maxKeptTotal:
		data := make([]byte, header.Size)
		if _, err := io.ReadFull(content, data); err != nil {
			return nil, explain(io.ErrUnexpectedEOF)
		}
		t.keptTotal += header.Size
		m.open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	}
	return m, nil
}

// openMember returns a reader of the member that has the given index among the tar's headers.
func (t *tarFile) openMember(index int) (io.ReadCloser, error) {
	cursor, err := t.cursorBefore(index)
	if err != nil {
		return nil, err
	}

	for ; cursor.next <= index; cursor.next++ {
		if _, err := cursor.reader.Next(); err != nil {
			cursor.content.Close()
			return nil, explain(err)
		}
	}
	return cursor, nil
}

// cursorBefore takes the idle cursor that is nearest before a member, or opens a new one.
func (t *tarFile) cursorBefore(index int) (*tarCursor, error) {
	var nearest *tarCursor
	for _, cursor := range t.idle {
		if cursor.next <= index && (nearest == nil || cursor.next > nearest.next) {
			nearest = cursor
		}
	}
	if nearest != nil {
		t.idle = slices.DeleteFunc(t.idle, func(cursor *tarCursor) bool { return cursor == nearest })
		return nearest, nil
	}

	content, err := t.file.Open()
	if err != nil {
		return nil, err
	}
	return &tarCursor{owner: t, content: content, reader: tar.NewReader(content)}, nil
}

func (t *tarFile) close() {
	for _, cursor := range t.idle {
		cursor.content.Close()
	}
}

// A tarCursor is one opening of a tar. It reads the member that it has reached.
type tarCursor struct {
	owner   *tarFile
	content *Content
	reader  *tar.Reader
	// next is the index of the header that reader.Next returns.
	next int
}

func (c *tarCursor) Read(buf []byte) (int, error) { return c.reader.Read(buf) }

// Close frees the cursor for a later member.
func (c *tarCursor) Close() error {
	t := c.owner
	t.idle = append(t.idle, c)
	if len(t.idle) > maxIdleCursors {
		t.idle[0].content.Close()
		t.idle = t.idle[1:]
	}
	return nil
}
