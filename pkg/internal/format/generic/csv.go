package generic

import (
	"path"
	"regexp"
	"slices"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
)

// csvName names the format of tables.
const csvName = "csv"

// CSV returns the format of tables with a header, in which each row is a run.
// This file recognises them. csv_columns.go reads the header, and csv_rows.go the rest.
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
	case HasTableName(file):
		return true
	case !file.Named && !slices.Contains(neutralExtensions, path.Ext(file.PlainBase())):
		return false
	}

	layout := sheet.Sniff(head.Bytes)
	if layout == nil || len(layout.Sample) == 0 || layout.Ragged*evenRowsPerRagged > len(layout.Sample) {
		return false
	}

	// Any list has one column, and logs and documents draw tables with bars.
	isDoubtful := len(layout.Header) <= 1 || layout.Delimiter == '|'
	if isDoubtful && !file.Named {
		return false
	}
	return slices.ContainsFunc(layout.Sample[0], sheet.LooksNumeric)
}

// toolKey matches a key near the start of the JSON of those tools that also write CSV.
var toolKey = regexp.MustCompile(`"(?:benchmarks|model_id|jmhVersion|primaryMetric|request_latency|` +
	`request_throughput|times|guidellm_version|total_output_tokens_retokenized)"\s*:`)

// tableCompanion finds the CSV that a benchmark tool wrote beside its JSON.
func tableCompanion(file *source.File) error {
	if !HasTableName(file) {
		return nil
	}

	twin := scan.JSONTwin(file)
	if twin == nil || !isToolJSON(twin) {
		return nil
	}
	return scan.Repeat("it repeats " + twin.Base())
}

func isToolJSON(file *source.File) bool {
	content, err := file.Open()
	if err != nil {
		// The file is reported when its own turn comes.
		return false
	}
	defer content.Close()

	return toolKey.Match(content.Head())
}
