package source

import (
	"bytes"
	"fmt"
	"io"
	"sync"

	"bx/pkg/internal/jsondoc"
)

const blockSize = 256 << 10

var blocks = sync.Pool{New: func() any { return new([blockSize]byte) }}

// Blocks calls visit with runs of whole lines, as soon as they arrive, and the
// number of the first. Only the last block may lack its final newline. A block
// is valid until visit returns.
func Blocks(r io.Reader, limits Limits, visit func(block []byte, line int) error) error {
	pooled := blocks.Get().(*[blockSize]byte)
	defer blocks.Put(pooled)
	buf, line := pooled[:0], 1
	for {
		if len(buf) == cap(buf) {
			buf = append(buf, 0)[:len(buf)]
		}
		waiting := len(buf)
		n, err := r.Read(buf[waiting:cap(buf)])
		buf = buf[:waiting+n]
		end := 0
		if last := bytes.LastIndexByte(buf[waiting:], '\n'); last >= 0 {
			end = waiting + last + 1
		}
		if err == io.EOF {
			end = len(buf)
		}
		if end > 0 {
			if err := visit(buf[:end], line); err != nil {
				return err
			}
			line += bytes.Count(buf[:end], []byte{'\n'})
			buf = buf[:copy(buf, buf[end:])]
		}
		switch {
		case err == io.EOF:
			return nil
		case err != nil:
			return err
		case int64(len(buf)) > limits.Value:
			return &jsondoc.Error{Line: line, Message: fmt.Sprintf("the line is longer than %d bytes; raise --max-value if that is right", limits.Value)}
		}
	}
}

// Lines calls visit with each line, without its line end, and its number.
func Lines(r io.Reader, limits Limits, visit func(text []byte, line int) error) error {
	return Blocks(r, limits, func(block []byte, line int) error {
		for text := range bytes.Lines(block) {
			if err := visit(bytes.TrimRight(text, "\r\n"), line); err != nil {
				return err
			}
			line++
		}
		return nil
	})
}
