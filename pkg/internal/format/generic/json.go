package generic

import (
	"errors"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// jsonName names the format of plain JSON, with or without paths.
const jsonName = "json"

// JSON returns the format in which each object is a run. It matches any object, so it must be tried last.
func JSON(options Options) scan.Format {
	newReader := func(in *scan.Input) scan.DocumentReader {
		r := &jsonReader{in: in, converter: newConverter(in, options)}
		r.namedAsSettings = !in.Forced && !in.File.Named && settingsFileName().MatchString(in.File.PlainBase())
		return r.read
	}

	return scan.Format{
		Name:  jsonName,
		About: "plain records as JSON lines, arrays or objects; any other JSON with --each, --config and --metric",
		JSON:  &scan.JSON{Match: func(jsondoc.Node) bool { return true }, NewReader: newReader},
	}
}

// IsJSON reports whether a format reads plain JSON.
func IsJSON(format *scan.Format) bool { return format.Name == jsonName }

var (
	// settingsFileName matches the names of files whose numbers are settings, not results.
	settingsFileName = parse.NewPattern(
		`(?:config|settings|metadata|manifest|params|args|schema|package(?:-lock)?|tokenizer|vocab)\.json$`)
	// runKey matches a key that numbers a run, such as "run1" or "trial_2".
	runKey = parse.NewPattern(`(?i)^(?:run|trial|iter(?:ation)?|rep(?:eat)?)[_ -]?\d+$`)
)

// A jsonReader reads the objects of one file.
type jsonReader struct {
	in        *scan.Input
	converter *converter
	// namedAsSettings says that the file was met in a walk, and has a name such as config.json.
	namedAsSettings bool
	// hasRuns says that an object of the file has given a run.
	hasRuns bool
}

func (r *jsonReader) read(doc scan.Document) error {
	if hasKind(doc) {
		err := r.passOn(doc.Node)
		if !errors.Is(err, record.ErrNotRecord) {
			return err
		}
	}

	switch {
	case doc.Alone && plain.IsReport(doc.Node):
		return scan.Repeat("it is a report that bx wrote")
	case r.namedAsSettings:
		return scan.NotResult("its name says that it holds settings; name it to read it anyway")
	case doc.Alone && !r.in.Forced:
		return r.readWholeFile(doc.Node)
	case doc.Members != nil:
		return r.emitLine(doc)
	}
	return r.emit(doc.Node)
}

// hasKind reports whether a document has the field by which bx's own records are known.
func hasKind(doc scan.Document) bool {
	if doc.Members == nil {
		return doc.Has("kind")
	}
	return slices.ContainsFunc(doc.Members, func(member jsondoc.Scalar) bool { return member.Key == "kind" })
}

// passOn passes on one of bx's own records. For any other object it returns [record.ErrNotRecord].
func (r *jsonReader) passOn(doc jsondoc.Node) error {
	rec, err := plain.DecodeRecord(record.Decode, []byte(doc.Raw()))
	switch {
	case errors.Is(err, record.ErrNotRecord):
		return err
	case !r.in.File.Named:
		// In a walk they are an earlier scan's output, and would count twice.
		return scan.Repeat("it holds bx's own records; name it to pass them on")
	case err != nil:
		return err
	}

	r.in.Sink.Verbatim(rec, []byte(doc.Text()+"\n"))
	return nil
}

// readWholeFile reads a file that is one object. That is less surely a record than
// a line among lines is, so its shape is checked first.
func (r *jsonReader) readWholeFile(doc jsondoc.Node) error {
	runs := numberedRuns(doc)
	if len(runs) == 0 {
		return r.readOneRun(doc)
	}

	for _, object := range runs {
		if err := r.emit(object); err != nil {
			return errors.New("one of its records has no numeric field")
		}
	}
	return nil
}

// emit makes a run of one object.
func (r *jsonReader) emit(object jsondoc.Node) error {
	return r.emitCells(plain.Flatten(nil, "", object))
}

// emitCells makes a run of an object's cells.
func (r *jsonReader) emitCells(cells []plain.Cell) error {
	run, err := r.newRun(cells)
	if err == nil {
		r.in.EmitRow(run)
	}
	return err
}

// emitLine makes a run of a flat object that is a line of its own.
func (r *jsonReader) emitLine(doc scan.Document) error {
	run, err := r.newRun(doc.Members)
	if err != nil {
		return err
	}

	lent := r.in.EmitRow(run)
	if lent == nil {
		return nil
	}

	if fields := r.converter.StencilFields(doc.Members, run); fields != nil {
		doc.Memory.Learn(doc.LineText, lent, stencil.GapsOfObject(fields))
	}
	return nil
}

// newRun converts an object's cells, or says why they are no result. The run is valid until the next call.
func (r *jsonReader) newRun(cells []plain.Cell) (*record.Run, error) {
	err := r.converter.FromJSON(cells, &r.converter.row)
	r.converter.noteDoubts(r.in)
	if errors.Is(err, plain.ErrNoMetric) {
		return nil, scan.NotResult("it has no numeric field")
	}
	if err != nil {
		return nil, err
	}

	run := &r.converter.row
	if !r.hasRuns && !run.Failed() && r.isManifestEntry(cells) {
		return nil, scan.NotResult("it lists tasks or files, and measures nothing; name it to read it anyway")
	}

	if !r.hasRuns && !run.Failed() {
		r.noteUnknownFields(cells)
	}
	r.hasRuns = true
	return run, nil
}

// noteUnknownFields tells the user of each name given with --config that a file's first run lacks.
// The note names no file, so that it is said once for a folder of them.
func (r *jsonReader) noteUnknownFields(cells []plain.Cell) {
	for _, name := range r.converter.Settings {
		if slices.ContainsFunc(cells, func(cell plain.Cell) bool { return r.converter.IsCalled(cell.Key, name) }) {
			continue
		}

		note := "--config " + name + " names no field in the first record of some JSON files"
		nested := slices.IndexFunc(cells, func(cell plain.Cell) bool { return strings.HasSuffix(cell.Key, "."+name) })
		if nested >= 0 {
			note += "; its whole name is " + cells[nested].Key
		}
		r.in.Sink.Note(note)
	}
}

// numberedRuns returns the members of an object such as {"run1": {…}, "run2": {…}}, and nil for any other.
func numberedRuns(object jsondoc.Node) []jsondoc.Node {
	var runs []jsondoc.Node
	for key, value := range object.Members() {
		if !value.IsObject() || !runKey().MatchString(key) {
			return nil
		}
		runs = append(runs, value)
	}
	return runs
}
