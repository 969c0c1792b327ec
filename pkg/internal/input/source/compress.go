package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// maxLayers bounds compression within compression.
const maxLayers = 4

// Uncompressed takes a compression suffix off a file name.
func Uncompressed(name string) string {
	for _, suffix := range [...]string{".gz", ".zst", ".zstd"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

func isGzip(start []byte) bool { return bytes.HasPrefix(start, []byte("\x1f\x8b")) }

func isZstd(start []byte) bool {
	if bytes.HasPrefix(start, []byte("\x28\xb5\x2f\xfd")) {
		return true
	}

	// pzstd begins with a skippable frame, whose first byte is any of 0x50 to 0x5f.
	return len(start) > 0 && start[0]&0xf0 == 0x50 && bytes.HasPrefix(start[1:], []byte("\x2a\x4d\x18"))
}

func isXZ(start []byte) bool { return bytes.HasPrefix(start, []byte("\xfd7zXZ")) }

// isBzip2 also wants the signature of the first block, since a text may begin with "BZh".
func isBzip2(start []byte) bool {
	const headerSize = 10
	header := start[:min(len(start), headerSize)]
	return bytes.HasPrefix(header, []byte("BZh")) && bytes.Contains(header, []byte("1AY&SY"))
}

// decompress adds a reader for each layer of compression, which it recognises by the first bytes.
func (c *Content) decompress(limits Limits) error {
	for layer := 0; ; layer++ {
		var reader io.Reader
		var err error

		start := c.start()
		switch {
		case isXZ(start) || isBzip2(start):
			return errors.New("bx reads gzip and zstd, not xz or bzip2; pipe the file through xzcat or bzcat")
		case !isGzip(start) && !isZstd(start):
			return nil
		case layer == maxLayers:
			return fmt.Errorf("compressed more than %d times over", maxLayers)
		case isGzip(start):
			reader, err = newGzipReader(c.reader)
		default:
			reader, err = c.openZstd(limits.Window)
		}
		if err != nil {
			return explain(err)
		}

		c.pushUnpacker(reader, limits)
	}
}

// A zstdDecoder is a decoder together with the largest window that it was made to accept.
type zstdDecoder struct {
	*zstd.Decoder
	window int64
}

// Decoders are reused because each owns a window of several megabytes.
var zstdDecoders sync.Pool

func getZstdDecoder(window int64) (*zstdDecoder, error) {
	pooled, ok := zstdDecoders.Get().(*zstdDecoder)
	if ok && pooled.window == window {
		return pooled, nil
	}

	fresh, err := zstd.NewReader(nil,
		zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderLowmem(false),
		zstd.WithDecoderMaxWindow(uint64(window)))
	if err != nil {
		return nil, err
	}
	return &zstdDecoder{Decoder: fresh, window: window}, nil
}

func (c *Content) openZstd(window int64) (io.Reader, error) {
	decoder, err := getZstdDecoder(window)
	if err != nil {
		return nil, err
	}

	c.onClose(func() {
		if err := decoder.Reset(nil); err == nil {
			zstdDecoders.Put(decoder)
		}
	})
	return decoder, decoder.Reset(c.reader)
}

// A sizeLimiter fails once too many bytes have been unpacked. No decoder's own limit bounds a stream.
type sizeLimiter struct {
	source io.Reader
	limit  int64
	read   int64
}

func (l *sizeLimiter) Read(buf []byte) (int, error) {
	n, err := l.source.Read(buf)
	l.read += int64(n)
	if l.read > l.limit {
		message := fmt.Sprintf("more than %d bytes when decompressed; raise --max-size if that is right", l.limit)
		return 0, &unpackError{message: message}
	}
	return n, explain(err)
}

// An unpackError has been worded for the user already, so outer layers pass it on unchanged.
type unpackError struct{ message string }

func (e *unpackError) Error() string { return e.message }

// explain words the error of a decompressor or an archive reader for the user.
func explain(err error) error {
	_, worded := errors.AsType[*unpackError](err)
	switch {
	case err == nil || err == io.EOF || worded:
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return &unpackError{message: "the packed data ends too early; the file is truncated"}
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return &unpackError{message: "the zstd window is too large; raise --max-window if that is right"}
	}
	return &unpackError{message: "the packed data is damaged: " + err.Error()}
}
