package command

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// documentedRecords lists the kinds of record in the order of their sections in records.md.
var documentedRecords = []record.Record{
	&record.Run{},
	&record.Group{},
	&record.Stat{},
	&record.Diff{},
	&record.Fit{},
	&record.History{},
	&record.Workload{},
	&record.Problem{},
}

// A record's own fields must stand in its section: in the text, or in the first column of its table. The fields of an
// object within it must stand where the field that holds the object is explained. An object that several fields hold,
// such as a flag, is explained at the first.
func TestEveryFieldIsDocumented(t *testing.T) {
	sections := sectionsByAnchor(fixture.Read(t, fixture.Root("docs", "records.md")))
	explained := map[reflect.Type]bool{}

	for _, rec := range documentedRecords {
		typ := reflect.TypeOf(rec).Elem()
		kind := strings.ToLower(typ.Name())
		section := parseRecordSection(sections[kind])

		for _, field := range jsonFields(typ) {
			if !namesField(section.text+section.fieldColumn(""), field.name) {
				t.Errorf("the section %s of records.md lacks the field %s", kind, field.name)
			}
			if explained[field.holds] {
				continue
			}

			explained[field.holds] = true
			explanation := section.explanation(field.name, sections)
			for _, inner := range nestedFieldNames(field.holds) {
				if !namesField(explanation, inner) {
					t.Errorf("the section %s of records.md lacks the field %s of %s", kind, inner, field.name)
				}
			}
		}
	}
}

func namesField(text, field string) bool { return strings.Contains(text, "`"+field+"`") }

// A jsonField is a field of a record, as JSON names it.
type jsonField struct {
	name string
	// holds is the field's type, without pointers and lists.
	holds reflect.Type
}

// jsonFields returns the fields of a struct, and none for any other type.
func jsonFields(typ reflect.Type) []jsonField {
	if typ.Kind() != reflect.Struct {
		return nil
	}

	var fields []jsonField
	for field := range typ.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}

		holds := field.Type
		for holds.Kind() == reflect.Pointer || holds.Kind() == reflect.Slice {
			holds = holds.Elem()
		}
		fields = append(fields, jsonField{name: name, holds: holds})
	}
	return fields
}

// nestedFieldNames returns the names of a type's fields, at any depth.
func nestedFieldNames(typ reflect.Type) []string {
	var names []string
	for _, field := range jsonFields(typ) {
		names = slices.Concat(names, []string{field.name}, nestedFieldNames(field.holds))
	}
	return names
}

// A recordSection is one section of records.md.
type recordSection struct {
	// text is all that is not in a table.
	text string
	rows []fieldRow
}

// A fieldRow is a row of a table of fields.
type fieldRow struct {
	// parent is the field that holds these, in a table headed "Field of `parent`". It is "" for a record's own.
	parent  string
	fields  string
	meaning string
}

func parseRecordSection(markdown string) recordSection {
	var section recordSection
	parent := ""
	for line := range strings.Lines(markdown) {
		cells, isRow := strings.CutPrefix(line, "| ")
		if !isRow {
			section.text += line
			continue
		}

		first, rest, _ := strings.Cut(cells, " | ")
		if of, isHeading := strings.CutPrefix(first, "Field"); isHeading {
			parent = strings.Trim(strings.TrimPrefix(of, " of "), "`")
		} else {
			section.rows = append(section.rows, fieldRow{parent: parent, fields: first, meaning: rest})
		}
	}
	return section
}

// fieldColumn returns the first column of the table for a parent's fields.
func (s recordSection) fieldColumn(parent string) string {
	var column strings.Builder
	for _, row := range s.rows {
		if row.parent == parent {
			column.WriteString(row.fields + "\n")
		}
	}
	return column.String()
}

// explanation returns what is said of the inside of a field: its own table, its row in the record's table, and the
// text of any section of the page to which that row links.
func (s recordSection) explanation(field string, sections map[string]string) string {
	explanation := s.fieldColumn(field)
	for _, row := range s.rows {
		if row.parent != "" || !namesField(row.fields, field) {
			continue
		}

		explanation += row.meaning
		for _, link := range localLink.FindAllStringSubmatch(row.meaning, -1) {
			file, anchor := link[1], link[2]
			if file == "" {
				explanation += parseRecordSection(sections[anchor]).text
			}
		}
	}
	return explanation
}
