package generic

import (
	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
)

// chooseMark takes the decimal mark that the user gave, or else infers it from the first rows.
func (t *table) chooseMark(given string) error {
	switch given {
	case "point":
		t.mark = '.'
		return nil
	case "comma":
		t.mark = ','
		return nil
	}

	// Where commas part the cells, the mark is a point unless the first rows show otherwise.
	t.awaitsMark = t.layout.Delimiter != ',' && !sheet.ShowsMark(t.layout.Sample...)
	return t.inferMark(t.layout.Sample...)
}

// watchForMark infers the mark from a later row, if that is the first to show one.
func (t *table) watchForMark(texts []string, line int) error {
	if !t.awaitsMark || !sheet.ShowsMark(texts) {
		return nil
	}

	t.awaitsMark = false
	if err := t.inferMark(texts); err != nil {
		return &source.LineError{Line: line, Message: err.Error()}
	}
	return nil
}

func (t *table) inferMark(rows ...[]string) error {
	mark, doubt, err := t.layout.DecimalIn(rows...)
	if doubt != "" {
		t.in.Sink.Note(t.in.File.Name + ": " + doubt)
	}
	t.mark = mark
	return err
}
