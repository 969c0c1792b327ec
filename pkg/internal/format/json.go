package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"bx/pkg/internal/format/generic"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/stencil"
)

const (
	// linesToSample is how many lines are looked at to tell JSON lines from one document.
	linesToSample = 3
	// maxStrayLines bounds the problems about documents that are no results, in one file.
	maxStrayLines = 1000
)

// decoders keeps the decoders' large buffers from one file to the next.
var decoders = sync.Pool{New: func() any { return jsondoc.NewDecoder(nil) }}

// A jsonFile reads the documents of one file, each by the format that it matches.
type jsonFile struct {
	detector *detector
	in       *scan.Input
	decoder  *jsondoc.Decoder
	// readers holds the reader of each format that the file has shown so far.
	readers map[*scan.Format]scan.DocumentReader

	// shapes knows the objects that have proved to be plain records, and members is a buffer for a flat one.
	shapes  plainShapes
	members []jsondoc.Scalar
	// memory knows the plain records that differ from an earlier one only in their measurements.
	memory stencil.Memory

	// started says that a document has been read.
	started bool
	// hasResults says that some document was a result, sound or not.
	hasResults bool
	// strayLines are where the documents start that were no results. lastSkip says why the last was none.
	strayLines []int
	lastSkip   error
}

// readJSON reads a file of one or more JSON documents.
func (d *detector) readJSON(in *scan.Input, head scan.Head) error {
	decoder := decoders.Get().(*jsondoc.Decoder)
	defer decoders.Put(decoder)
	decoder.Reset(in.Content)
	decoder.MaxValue = int(in.File.Limits.Value)

	f := &jsonFile{detector: d, in: in, decoder: decoder, readers: map[*scan.Format]scan.DocumentReader{}}
	var err error
	if isJSONLines(head) {
		err = decoder.EachLine(f.readLine, in.BadLine)
	} else {
		err = f.readDocuments()
	}
	if err != nil {
		return err
	}
	return f.finish()
}

// isJSONLines reports whether each line is an object, so that a bad one can be passed over.
func isJSONLines(head scan.Head) bool {
	lines := bytes.SplitN(bytes.TrimSpace(head.Bytes), []byte{'\n'}, linesToSample+1)
	if len(lines) < 2 || bytes.HasPrefix(lines[0], []byte("[")) {
		return false
	}

	objects := 0
	for _, line := range lines[:min(len(lines), linesToSample)] {
		if bytes.HasPrefix(line, []byte("{")) && bytes.HasSuffix(bytes.TrimSpace(line), []byte("}")) {
			objects++
		}
	}
	if objects == 1 {
		// One such line may be part of a larger document, so it takes a further sign.
		return len(lines) == 2 || hasExtension(head.File, ".jsonl", ".ndjson")
	}
	return objects > 1
}

// readLine reads one of a file's JSON lines. A flat object with the keys of an
// earlier plain record takes a shortcut, in which it is parsed only once.
// One that also has its settings is not parsed at all.
func (f *jsonFile) readLine() error {
	if f.shapes.format == nil {
		return f.readDocuments()
	}

	text := f.decoder.PeekLine()
	if setup := f.memory.RecallLine(text); setup != nil {
		f.in.EmitAgain(setup)
		return nil
	}

	line := string(text)
	members, isFlat := jsondoc.AppendFlat(f.members[:0], line)
	f.members = members
	if !isFlat || !f.shapes.hasFlat(members) {
		return f.readDocuments()
	}

	doc := scan.Document{Node: jsondoc.Parse(line), Line: f.decoder.Line(), Members: members}
	doc.LineText = text
	doc.Memory = &f.memory
	return f.settle(doc.Line, f.readAs(f.shapes.format, doc))
}

// readDocuments reads up to the end of the file, or of the line in a file of lines.
func (f *jsonFile) readDocuments() error {
	return f.decoder.Each(f.detector.openArrays, f.readDocument)
}

// readDocument reads the next document. It returns only the errors that end the file.
func (f *jsonFile) readDocument(line int, inArray bool) error {
	node, err := f.decoder.Pruned(f.detector.pruner)
	if err != nil {
		return err
	}
	doc := scan.Document{Node: node, Line: line}
	doc.Alone = !f.started && !inArray && f.atEndOfFile()
	f.started = true
	return f.settle(line, f.dispatch(doc))
}

// settle notes how the reading of one document ended. It returns only the errors that end the file.
func (f *jsonFile) settle(line int, err error) error {
	if err == nil {
		f.hasResults = true
		return nil
	}

	skip, skipped := errors.AsType[*scan.Skip](err)
	switch {
	case skipped && skip.Kind != scan.SkipNoResults:
		// One document is enough to show that the whole file is a companion.
		return err
	case skipped:
		f.lastSkip = err
		if len(f.strayLines) < maxStrayLines {
			f.strayLines = append(f.strayLines, line)
		}
	default:
		f.hasResults = true
		f.in.BadLine(line, err.Error())
	}
	return nil
}

func (f *jsonFile) atEndOfFile() bool {
	_, err := f.decoder.Peek()
	return err == io.EOF && !f.decoder.IsByLine()
}

// dispatch hands a document to the reader of its format.
func (f *jsonFile) dispatch(doc scan.Document) error {
	format, err := f.formatOf(doc)
	if err != nil {
		return err
	}
	if generic.IsJSON(format) {
		// What is bulk in a tool's file is an ordinary field here.
		doc.Node = f.decoder.Restore(doc.Node)
	}
	return f.readAs(format, doc)
}

// formatOf returns the format of a document. Among plain records, it tries the formats once for each set of keys.
func (f *jsonFile) formatOf(doc scan.Document) (*scan.Format, error) {
	if f.shapes.has(doc.Node) {
		return f.shapes.format, nil
	}

	format, err := f.detector.matchDocument(doc.Node)
	if err == nil && !doc.Alone && generic.IsJSON(format) {
		f.shapes.add(doc.Node, format)
	}
	return format, err
}

func (f *jsonFile) readAs(format *scan.Format, doc scan.Document) error {
	f.in.Format = format.Name
	read := f.readers[format]
	if read == nil {
		read = format.JSON.NewReader(f.in)
		f.readers[format] = read
	}
	return read(doc)
}

// matchDocument returns the format that reads a document, or why there is none.
func (d *detector) matchDocument(doc jsondoc.Node) (*scan.Format, error) {
	switch {
	case d.byPaths != nil:
		return d.byPaths, nil
	case d.forced && !doc.IsObject():
		return nil, fmt.Errorf("this is not %s: it is no JSON object", d.formats[0].Name)
	case d.forced:
		return &d.formats[0], nil
	case !doc.IsObject():
		return nil, scan.NotResult("it holds JSON values that are not objects")
	}

	for i := range d.formats {
		f := &d.formats[i]
		if f.JSON != nil && f.JSON.Match(doc) {
			return f, nil
		}
	}
	return nil, scan.NotResult("it is JSON of no known format")
}

// finish passes over a file without results. In a file with some, every other document is a problem.
func (f *jsonFile) finish() error {
	switch {
	case f.hasResults:
		for _, line := range f.strayLines {
			f.in.BadLine(line, "this is not a result like the others in the file")
		}
		return nil
	case f.lastSkip != nil:
		return f.lastSkip
	}
	return scan.NotResult("it holds no records")
}
