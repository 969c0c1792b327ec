package format

import (
	"regexp"

	"bx/pkg/internal/format/generic"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// Contents is what a file holds, as far as a filter must know to choose how to read it.
type Contents int

const (
	// Records are bx's own. So is whatever cannot be opened, or is empty, since reading it as records says why.
	Records Contents = iota
	// Rows are plain JSON objects, one on each line.
	Rows
	// Table is CSV or the like, of no tool that bx knows.
	Table
	// Results are anything else, which only a scan can read.
	Results
)

// recordKind finds the field that every record has, however jq has laid it out.
var recordKind = regexp.MustCompile(`"kind"\s*:\s*"(?:run|group|stat|diff|fit|history|workload|problem)"`)

// LooksLikeRecords reports whether text is the start of a stream of bx's own records.
func LooksLikeRecords(start []byte) bool {
	return scan.Head{Bytes: start}.IsJSON() && recordKind.Match(start)
}

// Survey tells from its start what a file holds. It opens the file, so that must not be a pipe.
func Survey(file *source.File) Contents {
	content, err := file.Open()
	if err != nil {
		return Records
	}
	defer content.Close()
	if content.IsArchive() {
		return Results
	}

	head := scan.Head{File: file, Bytes: content.Head()}
	switch {
	case head.IsBlank(), LooksLikeRecords(head.Bytes):
		return Records
	case !head.IsJSON() && hasExtension(file, ".ndjson"):
		return Records
	case isJSONLines(head) && isPlain(head):
		return Rows
	case isPlainTable(head):
		return Table
	}
	return Results
}

func isPlainTable(head scan.Head) bool {
	d := &detector{formats: known}
	matched := d.matchText(head)
	return matched != nil && matched.Name == generic.CSV(generic.Options{}).Name
}

// isPlain reports whether the first of some JSON lines is of no tool that bx knows.
func isPlain(head scan.Head) bool {
	d := &detector{formats: known}
	if !head.IsJSON() || d.matchText(head) != nil {
		return false
	}

	first, err := jsondoc.ParseDocument([]byte(head.FirstLine()))
	if err != nil {
		return true
	}
	matched, err := d.matchDocument(first)
	return err != nil || matched.Name == generic.JSON(generic.Options{}).Name
}
