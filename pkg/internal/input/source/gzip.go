package source

import (
	"bufio"
	"io"

	"github.com/klauspost/compress/gzip"
)

// A gzipReader reads the members of a gzip stream in turn. Unlike the library, and like
// gzip itself, it accepts zeros after a member: bsdtar pads what it writes to a pipe.
type gzipReader struct {
	packed *bufio.Reader
	member *gzip.Reader
}

func newGzipReader(packed *bufio.Reader) (*gzipReader, error) {
	r := &gzipReader{packed: packed, member: new(gzip.Reader)}
	return r, r.startMember()
}

func (r *gzipReader) startMember() error {
	if err := r.member.Reset(r.packed); err != nil {
		return err
	}
	r.member.Multistream(false)
	return nil
}

func (r *gzipReader) Read(buf []byte) (int, error) {
	for {
		n, err := r.member.Read(buf)
		if err != io.EOF {
			return n, err
		}
		if n > 0 {
			return n, nil
		}

		if err := r.skipZeros(); err != nil {
			return 0, err
		}
		if err := r.startMember(); err != nil {
			return 0, err
		}
	}
}

// skipZeros returns io.EOF if nothing else is left.
func (r *gzipReader) skipZeros() error {
	for {
		next, err := r.packed.ReadByte()
		if err != nil {
			return err
		}
		if next != 0 {
			return r.packed.UnreadByte()
		}
	}
}
