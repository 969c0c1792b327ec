package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// maxLayers bounds compression within compression.
const maxLayers = 4

func isGzip(start []byte) bool { return bytes.HasPrefix(start, []byte{0x1f, 0x8b}) }

func isZstd(start []byte) bool {
	// pzstd begins with a skippable frame.
	skippable := len(start) >= 4 && start[0]&0xf0 == 0x50 && bytes.HasPrefix(start[1:], []byte{0x2a, 0x4d, 0x18})
	return skippable || bytes.HasPrefix(start, []byte{0x28, 0xb5, 0x2f, 0xfd})
}

func (c *Content) decompress(limits Limits) error {
	for layer := 0; ; layer++ {
		start := c.start()
		var reader io.Reader
		var err error
		switch {
		case bytes.HasPrefix(start, []byte("\xfd7zXZ")), bytes.HasPrefix(start, []byte("BZh")) && bytes.Contains(start[:min(len(start), 10)], []byte("1AY&SY")):
			return errors.New("bx reads gzip and zstd, not xz or bzip2; pipe the file through xzcat or bzcat")
		case !isGzip(start) && !isZstd(start):
			return nil
		case layer == maxLayers:
			return fmt.Errorf("compressed more than %d times over", maxLayers)
		case isGzip(start):
			reader, err = gzip.NewReader(c.reader)
		default:
			reader, err = c.openZstd(limits.Window)
		}
		if err != nil {
			return explain(err)
		}
		c.checked = true
		c.push(&capped{reader, limits.Size, limits.Size})
	}
}

type zstdDecoder struct {
	*zstd.Decoder
	window int64
}

// Decoders are kept because each owns a window of several megabytes.
var zstdDecoders sync.Pool

func (c *Content) openZstd(window int64) (io.Reader, error) {
	decoder, _ := zstdDecoders.Get().(*zstdDecoder)
	if decoder == nil || decoder.window != window {
		fresh, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false), zstd.WithDecoderMaxWindow(uint64(window)))
		if err != nil {
			return nil, err
		}
		decoder = &zstdDecoder{fresh, window}
	}
	c.release = append(c.release, func() {
		if decoder.Reset(nil) == nil {
			zstdDecoders.Put(decoder)
		}
	})
	return decoder, decoder.Reset(c.reader)
}

// capped counts decompressed bytes, as no decoder's own limit bounds a stream.
type capped struct {
	source      io.Reader
	left, limit int64
}

func (c *capped) Read(buf []byte) (int, error) {
	n, err := c.source.Read(buf)
	if c.left -= int64(n); c.left < 0 {
		return 0, &unpackError{fmt.Sprintf("more than %d bytes when decompressed; raise --max-size if that is right", c.limit)}
	}
	return n, explain(err)
}

// An unpackError has been worded for the user already.
type unpackError struct{ message string }

func (e *unpackError) Error() string { return e.message }

func explain(err error) error {
	_, worded := errors.AsType[*unpackError](err)
	switch {
	case err == nil || err == io.EOF || worded:
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return &unpackError{"the packed data ends too early; the file is truncated"}
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return &unpackError{"the zstd window is too large; raise --max-window if that is right"}
	}
	return &unpackError{"the packed data is damaged: " + err.Error()}
}
