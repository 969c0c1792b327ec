package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"sync"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

var decoders = sync.Pool{New: func() any { return jsondoc.NewDecoder(nil) }}

// A jsonFile reads the documents of one file.
type jsonFile struct {
	*detector
	in      *input
	decoder *jsondoc.Decoder
	// used says that some document was a result; skipped are the lines of those that were not.
	used    bool
	skip    error
	skipped []int
}

func (d *detector) readJSON(in *input, head []byte) error {
	decoder := decoders.Get().(*jsondoc.Decoder)
	defer decoders.Put(decoder)
	decoder.Reset(in.Content)
	decoder.MaxValue = int(in.File.Limits.Value)
	f := &jsonFile{detector: d, in: in, decoder: decoder}
	read := f.readValues
	if isJSONLines(head, in.File.PlainBase()) {
		read = f.readLines
	}
	if err := read(); err != nil {
		return err
	}
	if !f.used {
		if f.skip == nil {
			return scan.NotResult("it holds no records")
		}
		return f.skip
	}
	for _, line := range f.skipped {
		in.Problem(line, "this is not a result like the others in the file")
	}
	return nil
}

// isJSONLines reports whether each line is an object, so that a bad one can be passed over.
func isJSONLines(head []byte, name string) bool {
	lines := bytes.SplitN(bytes.TrimSpace(head), []byte{'\n'}, 4)
	whole := 0
	for _, line := range lines[:min(len(lines), 3)] {
		if len(line) > 0 && line[0] == '{' && bytes.HasSuffix(bytes.TrimSpace(line), []byte{'}'}) {
			whole++
		}
	}
	ext := path.Ext(name)
	return len(lines) > 1 && lines[0][0] != '[' && (whole > 1 || whole == 1 && (ext == ".jsonl" || ext == ".ndjson" || len(lines) == 2))
}

func (f *jsonFile) readLines() error {
	return f.decoder.EachLine(f.readValues, func(line int, cause string) { f.in.Problem(line, "%s", cause) })
}

func (f *jsonFile) readValues() error { return f.decoder.Each(f.options.Each == "", f.readDoc) }

func (f *jsonFile) readDoc(line int, inArray bool) error {
	in := f.in
	in.line = line
	doc, err := f.decoder.Pruned(f.pruner)
	if err != nil {
		return err
	}
	if in.alone = !inArray && in.index == 0; in.alone {
		_, err := f.decoder.Peek()
		in.alone = err == io.EOF && !f.decoder.IsByLine()
	}
	err = f.dispatch(doc)
	in.index++
	skip, skipped := errors.AsType[*scan.Skip](err)
	switch {
	case skipped && skip.Kind != scan.SkipNoResults:
		return err
	case skipped:
		if f.skip = err; len(f.skipped) < 1000 {
			f.skipped = append(f.skipped, in.line)
		}
	case err != nil:
		f.used = true
		in.Problem(in.line, "%v", err)
	default:
		f.used = true
	}
	return nil
}

func (f *jsonFile) dispatch(doc jsondoc.Node) error {
	if f.paths != nil {
		f.in.Format = plainJSON.Name
		return f.paths.read(f.in, doc)
	}
	if f.forced != nil {
		if !doc.IsObject() {
			return fmt.Errorf("this is not %s: it is no JSON object", f.forced.Name)
		}
		return f.forced.readDoc(f.in, doc)
	}
	if !doc.IsObject() {
		return scan.NotResult("it holds JSON values that are not objects")
	}
	for _, format := range f.formats {
		if format.isDoc != nil && format.isDoc(doc) {
			f.in.Format = format.Name
			return format.readDoc(f.in, doc)
		}
	}
	return scan.NotResult("it is JSON of no known format")
}

// passOn handles bx's own records. In a walk they are an earlier scan's output.
func passOn(in *input, doc jsondoc.Node) (handled bool, err error) {
	if !doc.Has("kind") {
		return false, nil
	}
	rec, err := record.Decode([]byte(doc.Raw()))
	switch {
	case errors.Is(err, record.ErrNotRecord):
		return false, nil
	case !in.File.Named:
		return true, scan.Repeat("it holds bx's own records; name it to pass them on")
	case err == nil:
		in.Sink.Verbatim(rec, []byte(doc.Text()+"\n"))
	}
	return true, err
}
