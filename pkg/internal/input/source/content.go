package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
)

// HeadSize is how much of a file [Content.Head] shows.
const HeadSize = 32 << 10

var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, HeadSize) }}

// Content is an open file, decompressed. If it is text, it is read without a
// byte order mark and not as UTF-16.
type Content struct {
	reader *bufio.Reader
	// checked says that the stream ends in a checksum.
	checked bool
	release []func()
}

// Open opens the file. The caller closes it.
func (f *File) Open() (*Content, error) {
	if f.Err != nil {
		return nil, f.Err
	}
	raw, err := f.tree.open(f.path)
	if err != nil {
		return nil, err
	}
	c := &Content{checked: f.depth > 0}
	c.release = append(c.release, func() { _ = raw.Close() }) // it was only read
	if f.depth > 0 {
		c.push(&capped{raw, f.Limits.Size, f.Limits.Size})
	} else {
		c.push(raw)
	}
	if err := c.decompress(f.Limits); err != nil {
		c.Close()
		return nil, err
	}
	if !c.IsArchive() {
		c.decodeText()
	}
	return c, nil
}

// ReadAll returns the whole of a small file.
func (f *File) ReadAll() ([]byte, error) {
	c, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer c.Close()
	return c.All(f.Limits)
}

// All returns the rest of the content, if the limits allow holding it.
func (c *Content) All(limits Limits) ([]byte, error) {
	out := bytes.NewBuffer(make([]byte, 0, c.reader.Buffered()+bytes.MinRead))
	if _, err := out.ReadFrom(io.LimitReader(c, limits.Value+1)); err != nil {
		return nil, err
	}
	if int64(out.Len()) > limits.Value {
		return nil, fmt.Errorf("more than %d bytes would have to be held in memory; raise --max-value if that is right", limits.Value)
	}
	return out.Bytes(), nil
}

func (c *Content) push(r io.Reader) {
	reader := buffers.Get().(*bufio.Reader)
	reader.Reset(&sticky{source: r})
	c.reader = reader
	c.release = append(c.release, func() {
		reader.Reset(nil)
		buffers.Put(reader)
	})
}

// sticky repeats the first error, which a bufio.Reader hands out only once, to Peek.
type sticky struct {
	source io.Reader
	err    error
}

func (s *sticky) Read(buf []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.source.Read(buf)
		s.err = Cause(s.err)
	}
	return n, s.err
}

// start returns what has arrived of the content, at least four bytes of it. It
// does not wait for more, since a pipe may be slow.
func (c *Content) start() []byte {
	_, _ = c.reader.Peek(4) // Read reports the error
	start, _ := c.reader.Peek(c.reader.Buffered())
	return start
}

// Head returns the next HeadSize bytes, or fewer at the end, without consuming them.
func (c *Content) Head() []byte {
	head, _ := c.reader.Peek(HeadSize) // Read reports the error
	return head
}

// FirstLine is Head for a stream that must not be waited on beyond one line.
func (c *Content) FirstLine() []byte {
	for {
		start := c.start()
		if text := bytes.TrimLeft(start, " \t\r\n"); bytes.IndexByte(text, '\n') >= 0 {
			return start
		}
		if _, err := c.reader.Peek(len(start) + 1); err != nil {
			return start
		}
	}
}

func (c *Content) Read(buf []byte) (int, error) { return c.reader.Read(buf) }

// Verify reads to the end of a compressed stream, where its checksum stands.
func (c *Content) Verify() error {
	if !c.checked {
		return nil
	}
	_, err := io.Copy(io.Discard, c.reader)
	return err
}

// Detach hands the content over to a new owner. Closing c then does nothing.
func (c *Content) Detach() *Content {
	detached := *c
	*c = Content{}
	return &detached
}

// Close releases the file and its buffers.
func (c *Content) Close() {
	for i := len(c.release) - 1; i >= 0; i-- {
		c.release[i]()
	}
	c.release = nil
}

func (c *Content) decodeText() {
	if decoder := UTF16(c.start()); decoder != nil {
		c.push(decoder.Reader(c.reader))
	}
	for bytes.HasPrefix(c.start(), []byte(BOM)) {
		_, _ = c.reader.Discard(len(BOM)) // the bytes are in the buffer
	}
	start := c.start()
	if bytes.IndexByte(start, '\n') < 0 && bytes.IndexByte(bytes.TrimSuffix(start, []byte("\r")), '\r') >= 0 {
		c.push(&classicMac{source: c.reader})
	}
}

// classicMac turns lone carriage returns into newlines.
type classicMac struct {
	source  io.Reader
	afterCR bool
}

func (m *classicMac) Read(buf []byte) (int, error) {
	n, err := m.source.Read(buf)
	kept := buf[:0]
	for _, c := range buf[:n] {
		switch {
		case c == '\r':
			kept = append(kept, '\n')
		case c != '\n' || !m.afterCR:
			kept = append(kept, c)
		}
		m.afterCR = c == '\r'
	}
	return len(kept), err
}

// ErrLFSPointer is the fault of a file that Git LFS has not fetched.
var ErrLFSPointer = errors.New("this is a Git LFS pointer, not the file; run `git lfs pull`")

// IsLFSPointer reports whether the content only stands in for a file.
func (c *Content) IsLFSPointer() bool {
	return bytes.HasPrefix(c.start(), []byte("version https://git-lfs.github.com/spec/"))
}
