package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
)

// HeadSize is how much of a file [Content.Head] shows.
const HeadSize = 32 << 10

// magicSize is how many bytes it takes to recognise compression, a zip or a byte order mark.
const magicSize = 4

// ErrLFSPointer is the fault of a file that Git LFS has not fetched.
var ErrLFSPointer = errors.New("this is a Git LFS pointer, not the file; run `git lfs pull`")

var bufferedReaders = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, HeadSize) }}

// Content is an open file, decompressed. An archive is read as it is. Anything
// else is read as valid UTF-8 without byte order marks, in which "\n" ends every
// line. NUL bytes stay, so a caller can still tell that a file is not text.
type Content struct {
	// reader is the last of a chain of readers, each of which undoes one layer of packing or encoding.
	reader *bufio.Reader
	// unpacked is the reader in that chain that gives the bytes before they are decoded as text.
	unpacked *bufio.Reader
	// packed says that the bytes come out of compression or an archive, and so may end in a checksum.
	packed    bool
	isArchive bool
	// cleanups free what the chain holds. They run last to first.
	cleanups []func()
}

// Open opens the file. The caller closes it.
func (f *File) Open() (*Content, error) {
	content, err := f.unpack()
	if err != nil {
		return nil, err
	}

	if !content.isArchive {
		content.decodeUTF16()
		content.push(&textReader{source: content.reader})
	}
	return content, nil
}

// ReadAll returns the whole of a small file, decoded as by [File.Open]. A file that
// holds a NUL keeps its bytes, since the paths that find -print0 lists need not be text.
func (f *File) ReadAll() ([]byte, error) {
	content, err := f.unpack()
	if err != nil {
		return nil, err
	}
	defer content.Close()

	content.decodeUTF16()
	data, err := content.All(f.Limits)
	if err != nil {
		return nil, err
	}

	if bytes.IndexByte(data, 0) >= 0 {
		return bytes.TrimPrefix(data, []byte(byteOrderMark)), nil
	}
	if isClean(data) {
		return data, nil
	}
	return io.ReadAll(&textReader{source: bytes.NewReader(data)})
}

// unpack opens the file and decompresses it.
func (f *File) unpack() (*Content, error) {
	if f.Err != nil {
		return nil, f.Err
	}
	raw, err := f.tree.open(f.path)
	if err != nil {
		return nil, err
	}

	content := &Content{}
	content.onClose(func() { _ = raw.Close() }) // it was only read
	if f.depth > 0 {
		content.pushUnpacker(raw, f.Limits)
	} else {
		content.push(raw)
	}

	if err := content.decompress(f.Limits); err != nil {
		content.Close()
		return nil, err
	}
	content.unpacked = content.reader
	content.isArchive = content.isZip() || content.isTar()
	return content, nil
}

// push adds r to the end of the chain of readers.
func (c *Content) push(r io.Reader) {
	reader := bufferedReaders.Get().(*bufio.Reader)
	reader.Reset(&errorRepeater{source: r})
	c.reader = reader

	c.onClose(func() {
		reader.Reset(nil)
		bufferedReaders.Put(reader)
	})
}

// pushUnpacker is push for a reader of compressed or archived data.
func (c *Content) pushUnpacker(r io.Reader, limits Limits) {
	c.packed = true
	c.push(&sizeLimiter{source: r, limit: limits.Size})
}

func (c *Content) onClose(cleanup func()) { c.cleanups = append(c.cleanups, cleanup) }

// An errorRepeater returns its source's first error from every later read. A
// bufio.Reader reports an error only once, so one that Peek met would be lost.
type errorRepeater struct {
	source io.Reader
	err    error
}

func (r *errorRepeater) Read(buf []byte) (int, error) {
	if r.err != nil {
		return 0, r.err
	}

	n, err := r.source.Read(buf)
	r.err = Cause(err)
	return n, r.err
}

// Read implements [io.Reader].
func (c *Content) Read(buf []byte) (int, error) { return c.reader.Read(buf) }

// All returns the rest of the content, if the limits allow holding it.
func (c *Content) All(limits Limits) ([]byte, error) {
	out := bytes.NewBuffer(make([]byte, 0, c.reader.Buffered()+bytes.MinRead))
	if _, err := out.ReadFrom(io.LimitReader(c, limits.Value+1)); err != nil {
		return nil, err
	}

	if int64(out.Len()) > limits.Value {
		const tooLarge = "more than %d bytes would have to be held in memory; raise --max-value if that is right"
		return nil, fmt.Errorf(tooLarge, limits.Value)
	}
	return out.Bytes(), nil
}

// start returns what has arrived of the content, without consuming it. It waits
// for magicSize bytes and no more, since a pipe may be slow.
func (c *Content) start() []byte {
	_, _ = c.reader.Peek(magicSize) // Read reports the error
	start, _ := c.reader.Peek(c.reader.Buffered())
	return start
}

// Head returns the next HeadSize bytes, or fewer at the end, without consuming them.
func (c *Content) Head() []byte {
	head, _ := c.reader.Peek(HeadSize) // Read reports the error
	return head
}

// FirstLine is Head for a slow stream: it waits only for the first line that is not blank.
func (c *Content) FirstLine() []byte {
	for {
		start := c.start()
		text := bytes.TrimLeft(start, " \t\n")
		if bytes.IndexByte(text, '\n') >= 0 {
			return start
		}

		if _, err := c.reader.Peek(len(start) + 1); err != nil {
			return c.start()
		}
	}
}

// IsArchive reports whether the content is a tar or zip archive.
func (c *Content) IsArchive() bool { return c.isArchive }

// IsLFSPointer reports whether the content is what Git LFS leaves in place of a file.
func (c *Content) IsLFSPointer() bool {
	return bytes.HasPrefix(c.start(), []byte("version https://git-lfs.github.com/spec/"))
}

// Verify reads to the end of a compressed stream, where its checksum stands.
// Nothing can be read after it.
func (c *Content) Verify() error {
	if !c.packed {
		return nil
	}
	_, err := io.Copy(io.Discard, c.unpacked)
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
	for _, cleanup := range slices.Backward(c.cleanups) {
		cleanup()
	}
	c.cleanups = nil
}
