// Package ndjson reads the NDJSON that the filters exchange.
package ndjson

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// An Item is one record of the input.
type Item struct {
	Record record.Record
	// Raw is the record's JSON, valid until the next item. It is nil if the
	// record was made here, of a plain object; such a run is reused, too.
	Raw []byte
}

// Keep returns the record in a form that later items do not overwrite.
func (item Item) Keep() record.Record {
	run, ok := item.Record.(*record.Run)
	if !ok || item.Raw != nil {
		return item.Record
	}
	kept := *run
	kept.Config, kept.Metrics, kept.Units, kept.Meta = slices.Clone(run.Config), slices.Clone(run.Metrics), slices.Clone(run.Units), slices.Clone(run.Meta)
	return &kept
}

// Append appends the item as one line, unchanged if it was a record already.
func (item Item) Append(dst []byte) ([]byte, error) {
	if item.Raw == nil {
		return record.Append(dst, item.Record)
	}
	if bytes.ContainsAny(item.Raw, "\r\n") {
		return append(append(dst, jsondoc.Parse(string(item.Raw)).Text()...), '\n'), nil
	}
	return append(append(dst, item.Raw...), '\n'), nil
}

// Read calls visit for each record in the file. settings name the fields of
// plain objects that are config whatever their type. An error names its place.
func Read(file *source.File, settings []string, visit func(Item) error) error {
	content, err := file.Open()
	if err != nil {
		return scan.ProblemOf(file.Name, err)
	}
	defer content.Close()
	r := &fileReader{name: file.Name, visit: visit, converter: plain.Converter{Settings: settings}}
	switch {
	case content.IsLFSPointer():
		err = source.ErrLFSPointer
	case content.IsArchive():
		err = errors.New("this is an archive, not records; read it with bx-scan")
	default:
		err = r.read(content, file.Limits)
	}
	if err != nil && err != r.visitErr {
		return scan.ProblemOf(file.Name, err)
	}
	return err
}

type fileReader struct {
	name      string
	visit     func(Item) error
	visitErr  error
	converter plain.Converter
	run       record.Run
}

func (r *fileReader) read(content io.Reader, limits source.Limits) error {
	rest, first, err := r.readLines(content, int(limits.Value))
	if err != nil {
		return err
	}
	d := jsondoc.NewDecoder(rest)
	d.StartAt(first)
	d.MaxValue = int(limits.Value)
	return d.Each(true, func(line int, _ bool) error {
		if c, err := d.Peek(); err == nil && c != '{' {
			return &source.LineError{Line: line, Message: "this is not a JSON object; filters read NDJSON, which bx-scan makes of result files"}
		}
		raw, err := d.Raw()
		if err != nil {
			return err
		}
		return r.object(raw, line)
	})
}

func (r *fileReader) object(raw []byte, line int) error {
	rec, err := record.Decode(raw)
	if errors.Is(err, record.ErrNotRecord) {
		return r.plain(jsondoc.Parse(string(raw)), line)
	}
	if err != nil {
		return &source.LineError{Line: line, Message: err.Error()}
	}
	return r.emit(Item{rec, raw})
}

func (r *fileReader) plain(object jsondoc.Node, line int) error {
	if object.Get("benchmarks").IsArray() || object.Get("results").IsArray() {
		return &source.LineError{Line: line, Message: "this is a result file, not records; read it with bx-scan"}
	}
	return r.converted(r.converter.Object(object, &r.run), line)
}

// converted passes on the run that a plain object gave, or else its fault.
func (r *fileReader) converted(err error, line int) error {
	if err != nil {
		return r.emit(Item{Record: &record.Problem{Source: r.name, Line: line, Message: err.Error()}})
	}
	if r.run.Failed() {
		r.run.Source, r.run.Seq = r.name, line
	}
	return r.emit(Item{Record: &r.run})
}

func (r *fileReader) emit(item Item) error {
	r.visitErr = r.visit(item)
	return r.visitErr
}
