// Package ndjson reads and writes the streams of records that the filters exchange.
//
// [Read] takes a file and gives its records one by one. It accepts more than
// record.Reader does: compressed input, JSON that spans lines, arrays of records, and
// plain objects, which it turns into runs. [Write] takes records and gives lines.
//
// Start reading at Read. Nearly all input has one well-formed object on each line,
// and lines.go reads such lines, which parse.go parses on all cores. From the first line
// that is anything else, the general decoder in this file takes over.
package ndjson

import (
	"errors"
	"io"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// Read calls visit for each record in the file. settings name the fields of
// plain objects that are config whatever their type.
//
// An error in the input is a *record.Problem, which names its place. An error
// from visit ends the reading, and is returned as it is.
func Read(file *source.File, settings []string, visit func(Item) error) error {
	content, err := file.OpenOnce()
	if err != nil {
		return scan.ProblemOf(file.Name, err)
	}
	defer content.Close()

	r := &fileReader{
		name:      file.Name,
		maxValue:  int(file.Limits.Value),
		line:      1,
		visit:     visit,
		converter: plain.Converter{Settings: settings, Clean: true, Limits: file.Limits},
	}

	err = r.read(content)
	if err == nil || err == r.visitErr {
		return err
	}
	return scan.ProblemOf(file.Name, err)
}

// A fileReader passes the records of one file to a visitor.
type fileReader struct {
	name string
	// maxValue is the most bytes that one line or object may have.
	maxValue int
	// line is the number of the next line that readLines will pass on.
	line int

	visit func(Item) error
	// visitErr is what visit last returned. It tells the visitor's errors from the input's.
	visitErr error

	converter plain.Converter
	// run is reused for every plain object, since there can be millions.
	run record.Run
	// memory knows the lines that are like an earlier one. In spare, one that it does not know is parsed after all.
	memory stencil.Memory
	spare  chunk
}

func (r *fileReader) read(content *source.Content) error {
	if content.IsLFSPointer() {
		return source.ErrLFSPointer
	}
	if content.IsArchive() {
		return errors.New("this is an archive, not records; read it with bx-scan")
	}

	rest, err := r.readLines(content)
	if err != nil {
		return err
	}
	return r.readAnyLayout(rest, r.line)
}

// readAnyLayout is the general decoder. It reads objects however they are spread
// over lines, and also those inside arrays.
func (r *fileReader) readAnyLayout(content io.Reader, firstLine int) error {
	decoder := jsondoc.NewDecoder(content)
	decoder.StartAt(firstLine)
	decoder.MaxValue = r.maxValue

	const openArrays = true
	return decoder.Each(openArrays, func(line int, _ bool) error {
		// If Peek fails, Raw meets the same error and reports it.
		first, err := decoder.Peek()
		if err == nil && first != '{' {
			const message = "this is not a JSON object; filters read NDJSON, which bx-scan makes of result files"
			return &source.LineError{Line: line, Message: message}
		}

		raw, err := decoder.Raw()
		if err != nil {
			return r.withAdvice(err)
		}
		return r.emitObject(raw, line)
	})
}

// withAdvice adds to a fault in a file of plain objects how to get at the others.
func (r *fileReader) withAdvice(err error) error {
	fault, isFault := errors.AsType[*source.LineError](err)
	if !isFault || !r.run.Inferred {
		return err
	}
	return &source.LineError{Line: fault.Line, Message: fault.Message + "; bx-scan reads on past a bad line"}
}

// emitObject passes on a valid JSON object, which may be a record or a plain one.
func (r *fileReader) emitObject(raw []byte, line int) error {
	rec, err := plain.DecodeRecord(r.spare.records.Decode, raw)
	if errors.Is(err, record.ErrNotRecord) {
		return r.emitPlain(jsondoc.Parse(string(raw)), line)
	}
	if err != nil {
		return &source.LineError{Line: line, Message: err.Error()}
	}
	return r.emitRecord(Item{Record: rec, Raw: raw}, line)
}

// emitRecord passes on a record. A run whose metrics have all become null, as by a slip in jq, is also a problem.
func (r *fileReader) emitRecord(item Item, line int) error {
	rec := item.Record
	if err := r.converter.Limits.CheckKeys(len(scan.ConfigOf(rec))); err != nil {
		return &source.LineError{Line: line, Message: err.Error()}
	}

	run, isRun := rec.(*record.Run)
	if isRun && len(run.Metrics) == 0 && !run.Failed() && jsondoc.Parse(string(item.Raw)).Has("metrics.*") {
		problem := &record.Problem{Source: r.name, Line: line, Message: "every metric of the run is null"}
		if err := r.emit(Item{Record: problem}); err != nil {
			return err
		}
	}
	return r.emit(item)
}

// emitPlain passes on a plain object as a run.
func (r *fileReader) emitPlain(object jsondoc.Node, line int) error {
	if plain.IsReport(object) {
		const message = "this is a report that bx wrote, not records; give what it was made from"
		return &source.LineError{Line: line, Message: message}
	}
	if r.isResultFile(object) {
		return &source.LineError{Line: line, Message: "this is a result file, not records; read it with bx-scan"}
	}

	err := r.converter.Object(object, &r.run)
	return r.emitConverted(err, line)
}

// isResultFile tells a tool's list of results from a plain record that has a field of the same name.
func (r *fileReader) isResultFile(object jsondoc.Node) bool {
	list := object.First("benchmarks", "results")
	if !list.IsArray() || !list.Get("0").IsObject() {
		return false
	}

	for key, value := range object.Members() {
		cell := plain.Cell{Key: key, Text: value.Raw(), IsNumber: value.IsNumber()}
		if r.converter.MayBeMeasurement(cell) {
			return false
		}
	}
	return true
}

// emitConverted passes on the run that the converter has just made, or a problem if it failed.
func (r *fileReader) emitConverted(conversionErr error, line int) error {
	if conversionErr != nil {
		problem := &record.Problem{Source: r.name, Line: line, Message: conversionErr.Error()}
		return r.emit(Item{Record: problem})
	}

	// Reports list the failed runs, so those need a place.
	if r.run.Failed() {
		r.run.Source = r.name
		r.run.Seq = line
	}
	return r.emit(Item{Record: &r.run})
}

func (r *fileReader) emit(item Item) error {
	r.visitErr = r.visit(item)
	return r.visitErr
}
