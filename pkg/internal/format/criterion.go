package format

import (
	"bytes"
	"errors"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

var criterion = Format{
	Name:      "criterion",
	About:     "criterion's result folders",
	isDoc:     func(doc jsondoc.Node) bool { return doc.Get("iters").IsArray() && doc.Get("times").IsArray() },
	readDoc:   readCriterion,
	companion: criterionCompanion,
}

func criterionCompanion(file *source.File) string {
	switch file.PlainBase() {
	case "benchmark.json", "estimates.json", "tukey.json", "raw.csv":
		if file.Sibling("sample.json") != nil || file.Sibling("../new/sample.json") != nil {
			return "it describes criterion's sample.json"
		}
	case "sample.json":
		latest := file.Sibling("../new/sample.json")
		if latest == nil || file.Named || file.Folders()[0] == "new" {
			return ""
		}
		// A file that cannot be read is reported when its own turn comes.
		mine, err := file.ReadAll()
		if theirs, _ := latest.ReadAll(); err == nil && bytes.Equal(mine, theirs) {
			return "it is criterion's copy of new/sample.json"
		}
	}
	return ""
}

func readCriterion(in *input, doc jsondoc.Node) error {
	iterations, times := numbersOf(doc.Get("iters")), numbersOf(doc.Get("times"))
	if len(times) == 0 || len(times) != len(iterations) {
		return errors.New("criterion's iters and times are empty or differ in length")
	}
	for i := range times {
		// Each time is the total of a batch.
		if times[i] /= iterations[i]; !(iterations[i] > 0) {
			return errors.New("one of criterion's iters is not a positive number")
		}
	}
	folders := append(in.File.Folders(), "")
	run := &record.Run{Config: named(folders[1])}
	if file := in.File.Sibling("benchmark.json"); file != nil {
		if about, err := readSidecar(file); err != nil {
			in.Sink.Record(scan.ProblemOf(file.Name, err))
		} else {
			run.Config.Set("name", scan.Setting(about.Get("full_id")))
		}
	}
	if !in.File.IsPipe() {
		run.Meta.Set("baseline", record.Text(folders[0]))
	}
	addRepeats(run, "time", times, "ns")
	in.Emit(run)
	return nil
}
