package loadtest

import (
	"bytes"
	"errors"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/sheet"
)

// maxBadLines is how many bad lines are named one by one.
const maxBadLines = 20

// events calls visit with each event of the file as it arrives, and bad for each line that cannot be used.
func (l *layout) events(in *scan.Input, head []byte, visit func(event), bad func(line int, cause string)) error {
	r := &row{mark: '.'}
	each := func(line int) {
		r.err = nil
		if e := l.parse(r); r.err != nil {
			bad(line, r.err.Error())
		} else if e.isOp || e.hasLevel {
			visit(e)
		}
	}
	if l.isJSON {
		return jsonRows(in, head, r, each, bad)
	}
	table := l.table
	if table == nil {
		table = sheet.Headless(head, vegetaRow.FindIndex(head)[0], vegetaColumns)
	} else if r.mark = table.WholeDecimal(); l.name != "jmeter" {
		mark, doubt, err := table.Decimal()
		if err != nil {
			return errors.New("its numbers may have decimal commas or thousands separators; save it with decimal points")
		}
		if r.mark = mark; doubt != "" && mark == ',' {
			bad(table.HeaderLine, "numbers such as 1,500 are read with a decimal comma; save the file with decimal points to be sure")
		}
	}
	columns := map[string]int{}
	var cells []string
	r.get = func(name string) string {
		i, known := columns[name]
		if !known {
			i = table.Column(name)
			columns[name] = i
		}
		if i < 0 {
			return ""
		}
		return cells[i]
	}
	return table.Rows(in.Content, in.File.Limits, func(next []string, line int) error {
		cells = next
		each(line)
		return nil
	}, bad)
}

func jsonRows(in *scan.Input, head []byte, r *row, each func(line int), bad func(line int, cause string)) error {
	d := jsondoc.NewDecoder(in.Content)
	d.MaxValue = int(in.File.Limits.Value)
	var doc jsondoc.Node
	r.get = func(name string) string { return doc.Get(name).Text() }
	values := func() error {
		return d.Each(true, func(line int, _ bool) (err error) {
			if doc, err = d.Value(); err == nil {
				each(line)
			}
			return err
		})
	}
	first, _, whole := bytes.Cut(bytes.TrimSpace(head), []byte{'\n'})
	if first[0] != '{' || whole && !bytes.HasSuffix(bytes.TrimSpace(first), []byte{'}'}) {
		return values()
	}
	return d.EachLine(values, bad)
}
