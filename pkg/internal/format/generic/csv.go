package generic

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
)

// csvName names the format of tables.
const csvName = "csv"

// CSV returns the format of tables with a header, in which each row is a run.
// This file recognises them. csv_columns.go reads the header, csv_checks.go turns away
// the tables that hold no runs, and csv_rows.go reads the rest.
func CSV(options Options) scan.Format {
	return scan.Format{
		Name:  csvName,
		About: "CSV and TSV with a header, a row for each run",
		Text: &scan.Text{
			Match: isTable,
			Read:  func(in *scan.Input) error { return readTable(in, options) },
		},
		Companion: tableCompanion,
	}
}

// HasTableName reports whether a file's name says that it is a table.
func HasTableName(file *source.File) bool {
	extension := path.Ext(file.PlainBase())
	return extension == ".csv" || extension == ".tsv"
}

// neutralExtensions neither promise a table nor rule one out.
var neutralExtensions = []string{"", ".txt", ".dat", ".tab", ".out"}

// evenRowsPerRagged is how many rows of the header's width a table must have for each of another width.
const evenRowsPerRagged = 4

// isTable asks more of a file whose name does not say so, as prose and logs have
// commas too. It asks most of one that was met in a walk.
func isTable(head scan.Head) bool {
	file := head.File
	switch {
	case head.IsBinary():
		return false
	case HasTableName(file) || (file.Named && isWideHeader(head.Bytes)):
		return true
	case !file.Named && !slices.Contains(neutralExtensions, path.Ext(file.PlainBase())):
		return false
	}

	layout := sheet.Sniff(head.Bytes)
	if layout == nil || len(layout.Sample) == 0 || layout.Ragged*evenRowsPerRagged > len(layout.Sample) {
		return false
	}

	// Any list has one column, and logs and documents draw tables with bars and spaces.
	isDoubtful := len(layout.Header) <= 1 || layout.IsDrawn() || isProse(layout, head.Bytes)
	if isDoubtful && !file.Named {
		return false
	}
	return slices.ContainsFunc(layout.Sample[0], sheet.LooksNumeric)
}

// isProse reports whether a table's only row is likelier a sentence, such as "Rerun on March 3, 2026".
func isProse(layout *sheet.Layout, head []byte) bool {
	const minWords = 3
	hasManyWords := func(cell string) bool { return len(strings.Fields(cell)) >= minWords }

	hasSpaceAfterEachComma := bytes.Count(head, []byte(",")) == bytes.Count(head, []byte(", "))
	isOneRow := layout.Delimiter == ',' && len(layout.Sample) == 1
	return isOneRow && hasSpaceAfterEachComma && slices.ContainsFunc(layout.Sample[0], hasManyWords)
}

// isWideHeader reports whether a head is filled by the first two rows of a table.
func isWideHeader(head []byte) bool {
	const minColumns = 100

	first, rest, _ := bytes.Cut(head, []byte{'\n'})
	if len(head) < source.HeadSize || bytes.Contains(rest, []byte{'\n'}) {
		return false
	}
	layout := sheet.Sniff(append(slices.Clone(first[:min(len(first), source.HeadSize/2)]), '\n'))
	return layout != nil && !layout.IsDrawn() && len(layout.Header) >= minColumns
}
