package record

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
)

// bufferSize is how much a Reader or Writer moves at once. Lines may be longer.
const bufferSize = 64 << 10

// A LineError tells which line of a stream could not be decoded, and why.
type LineError struct {
	// Line counts from 1.
	Line int
	Err  error
}

// Error gives the error as "line 3: cause".
func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *LineError) Unwrap() error { return e.Err }

// A Reader reads a stream that has one record on each line. Lines may be of any
// length, and blank ones are skipped. The text must be plain UTF-8, as bx writes it.
// Fields that this package does not know are dropped.
type Reader struct {
	lines *bufio.Scanner
	// line is the number of the last line that was read.
	line int
}

// NewReader returns a reader of the records in r.
func NewReader(r io.Reader) *Reader {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, bufferSize), math.MaxInt)
	return &Reader{lines: lines}
}

// Read returns the next record, or [io.EOF] after the last.
//
// A line that cannot be decoded gives a [*LineError], and the next call goes on
// with the next line. That error wraps [ErrNotRecord] if the line is valid JSON but
// no record. Any other error comes from the underlying reader, and is final.
func (r *Reader) Read() (Record, error) {
	for r.lines.Scan() {
		r.line++
		line := bytes.TrimSpace(r.lines.Bytes())
		if len(line) > 0 {
			return r.decode(line)
		}
	}

	if err := r.lines.Err(); err != nil {
		return nil, fmt.Errorf("after line %d: %w", r.line, err)
	}
	return nil, io.EOF
}

func (r *Reader) decode(line []byte) (Record, error) {
	rec, err := Decode(line)
	if err == nil {
		return rec, nil
	}

	// Callers may skip what is no record, and must not take a damaged one for that.
	if errors.Is(err, ErrNotRecord) && !json.Valid(line) {
		err = errors.New("the line is not valid JSON")
	}
	return nil, &LineError{Line: r.line, Err: err}
}

// A Writer writes records to a stream, one on each line. It buffers them, so
// call [Writer.Flush] after the last.
type Writer struct {
	out *bufio.Writer
	// line is reused from record to record.
	line []byte
}

// NewWriter returns a writer of records to w.
func NewWriter(w io.Writer) *Writer {
	return &Writer{out: bufio.NewWriterSize(w, bufferSize)}
}

// Write writes one record. If it cannot be encoded, none of it is written.
func (w *Writer) Write(rec Record) error {
	line, err := Append(w.line[:0], rec)
	if err != nil {
		return err
	}
	w.line = line

	_, err = w.out.Write(line)
	return err
}

// Flush passes all buffered records to the underlying writer.
func (w *Writer) Flush() error { return w.out.Flush() }
