package source

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// StdinName is the Name of standard input.
const StdinName = "(stdin)"

// replayLimit is how far into a pipe its format may be looked for.
const replayLimit = 8 << 20

// replayBlockSize is the size of the blocks in which that much is kept. One slice would be copied whenever it grew.
const replayBlockSize = 32 << 10

// Pipe makes a File of a stream that can be read only once.
func Pipe(name string, r io.Reader, limits Limits) *File {
	return &File{Name: name, Below: name, Named: true, Limits: limits, tree: newPipe(r), path: name}
}

// A pipe is a tree of one stream. It remembers the stream's first bytes, so that it can be opened again.
type pipe struct {
	source io.Reader
	// seen holds all that has been read, for as long as that is at most limit bytes. Only its last block is not full.
	seen     [][]byte
	seenSize int
	limit    int64
	// overflowed says that more than limit was read, and seen is gone.
	overflowed bool
}

func newPipe(r io.Reader) *pipe { return &pipe{source: r, limit: replayLimit} }

func (p *pipe) list(string) []string { return nil }

func (p *pipe) open(string) (io.ReadCloser, error) {
	if p.overflowed {
		const tooFar = "a pipe cannot be read twice beyond its first %d MiB; name a file instead, or give --format"
		return nil, fmt.Errorf(tooFar, p.limit>>20)
	}
	return io.NopCloser(&pipeReader{pipe: p}), nil
}

// remember adds data to what has been seen.
func (p *pipe) remember(data []byte) {
	for len(data) > 0 {
		used := p.seenSize % replayBlockSize
		if used == 0 {
			p.seen = append(p.seen, make([]byte, 0, replayBlockSize))
		}

		n := min(len(data), replayBlockSize-used)
		last := len(p.seen) - 1
		p.seen[last] = append(p.seen[last], data[:n]...)
		p.seenSize += n
		data = data[n:]
	}
}

// OpenOnce is [File.Open] for a caller that will not open the file again. A pipe then keeps no copy of what it gives.
func (f *File) OpenOnce() (*Content, error) {
	if p, isPipe := f.tree.(*pipe); isPipe && !p.overflowed {
		p.limit = int64(p.seenSize)
	}
	return f.Open()
}

// A pipeReader is one opening of a pipe. It gives what the pipe remembers, and then reads on.
type pipeReader struct {
	pipe   *pipe
	offset int
	// ownsRest says that this reader took the pipe past its limit, so that no other can go on.
	ownsRest bool
}

func (r *pipeReader) Read(buf []byte) (int, error) {
	p := r.pipe
	if p.overflowed && !r.ownsRest {
		return 0, errors.New("the pipe has been read already")
	}

	if r.offset < p.seenSize {
		block := p.seen[r.offset/replayBlockSize]
		n := copy(buf, block[r.offset%replayBlockSize:])
		r.offset += n
		return n, nil
	}

	n, err := p.source.Read(buf)
	r.offset += n
	if int64(r.offset) > p.limit {
		p.seen = nil
		p.seenSize = 0
		p.overflowed = true
		r.ownsRest = true
	} else {
		p.remember(buf[:n])
	}
	return n, err
}

// A lazyFile opens at its first read. Opening a FIFO waits for its writer, and a walk must not.
type lazyFile struct {
	name string
	file *os.File
}

func (l *lazyFile) Read(buf []byte) (int, error) {
	if l.file == nil {
		file, err := os.Open(l.name)
		if err != nil {
			return 0, Cause(err)
		}
		l.file = file
	}
	return l.file.Read(buf)
}
