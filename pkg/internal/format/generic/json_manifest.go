package generic

import (
	"path"
	"slices"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
)

var (
	// planFileName matches the names of files that say what is to be run.
	planFileName = parse.NewPattern(`(?:^|[_.-])(?:plan|tasks|jobs|matrix|grid|index|queue|manifest)\.(?:nd)?jsonl?$`)
	// resultFileKey matches a key that points to results, such as "result_file" and "files".
	resultFileKey = parse.NewPattern(
		`(?i)(?:^|[_.])(?:(?:results?|outputs?|out|reports?|metrics)(?:_?(?:files?|paths?|json))?|files|artifacts)$`)
	// expectationFileName matches the names of files that hold the right answers of a test.
	expectationFileName = parse.NewPattern(`^(?:expected|reference|golden)\.json$`)
	// dataFileName matches the name of a file of results, alone or as the last of a list.
	dataFileName = parse.NewPattern(`\.(?:jsonl?|ndjson|csv|tsv|txt|log)(?:"\])?$`)
)

// isManifestEntry reports whether an object that was met in a walk describes a run whose results are elsewhere.
func (r *jsonReader) isManifestEntry(cells []plain.Cell) bool {
	if r.in.File.Named || r.in.Forced || slices.ContainsFunc(cells, r.converter.MayBeMeasurement) {
		return false
	}
	return planFileName().MatchString(r.in.File.PlainBase()) || slices.ContainsFunc(cells, r.namesResultFile)
}

// describesOtherFiles reports whether a nested object that was met in a walk is about results, and is none itself.
func (r *jsonReader) describesOtherFiles(doc jsondoc.Node) bool {
	if r.in.File.Named {
		return false
	}
	if expectationFileName().MatchString(r.in.File.PlainBase()) {
		return true
	}

	for key := range doc.Members() {
		if dataFileName().MatchString(key) && r.in.File.Sibling(key) != nil {
			return true
		}
	}
	return false
}

func (r *jsonReader) namesResultFile(cell plain.Cell) bool {
	if !dataFileName().MatchString(cell.Text) {
		return false
	}

	// A benchmark's input may lie beside its results too, but is seldom JSON under so bare a key.
	isBareKey := cell.Key == "file" || cell.Key == "path"
	isNeighbour := isBareKey && path.Ext(cell.Text) == ".json" && r.in.File.Sibling(cell.Text) != nil
	return isNeighbour || resultFileKey().MatchString(cell.Key)
}
