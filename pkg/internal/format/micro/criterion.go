package micro

import (
	"bytes"
	"errors"
	"math"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Criterion reads criterion's result folders, which are laid out as
// BENCHMARK/BASELINE/sample.json. Each saved baseline is a run, and the latest is named "new".
var Criterion = scan.Format{
	Name:  "criterion",
	About: "criterion's result folders",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return doc.Get("iters").IsArray() && doc.Get("times").IsArray() },
		NewReader: scan.EachDocument(readCriterion),
	},
	Companion: criterionCompanion,
}

// latestSample is the path to the latest sample from any baseline's folder.
const latestSample = "../new/sample.json"

// criterionCompanion finds the files around a sample, and the copy that criterion keeps of the latest.
func criterionCompanion(file *source.File) error {
	switch file.PlainBase() {
	case "benchmark.json", "estimates.json", "tukey.json", "raw.csv":
		if file.Sibling("sample.json") != nil || file.Sibling(latestSample) != nil {
			return scan.Companion("it describes criterion's sample.json")
		}
	case "sample.json":
		if !file.Named && isCopyOfLatest(file) {
			return scan.Repeat("it is criterion's copy of new/sample.json")
		}
	}
	return nil
}

func isCopyOfLatest(sample *source.File) bool {
	latest := sample.Sibling(latestSample)
	if latest == nil || sample.Folders()[0] == "new" {
		return false
	}

	// A file that cannot be read is reported when its own turn comes.
	own, err := sample.ReadAll()
	if err != nil {
		return false
	}
	other, _ := latest.ReadAll()
	return bytes.Equal(own, other)
}

func readCriterion(in *scan.Input, doc jsondoc.Node) error {
	times, err := timesPerIteration(doc)
	if err != nil {
		return err
	}

	folders := in.File.Folders()
	benchmarkFolder := ""
	if len(folders) > 1 {
		benchmarkFolder = folders[1]
	}

	// The folder's name is only the last part of the benchmark's, so the full one is better.
	run := newRun(in, benchmarkFolder)
	run.Config.Set("name", criterionFullName(in))
	if !in.File.IsPipe() {
		run.Meta.Set("baseline", record.Text(folders[0]))
	}

	run.AddRepeats("time", times, "ns")
	in.EmitDraft(run)
	return nil
}

// timesPerIteration divides the time of each of a sample's batches by its number of iterations.
func timesPerIteration(sample jsondoc.Node) ([]float64, error) {
	iterations := scan.Numbers(sample.Get("iters"))
	times := scan.Numbers(sample.Get("times"))
	if len(times) == 0 || len(times) != len(iterations) {
		return nil, errors.New("criterion's iters and times are empty or differ in length")
	}

	for i, count := range iterations {
		if math.IsNaN(count) || count <= 0 {
			return nil, errors.New("one of criterion's iters is not a positive number")
		}
		times[i] /= count
	}
	return times, nil
}

// criterionFullName returns the name in the benchmark.json beside the input. It is
// absent if there is no such file, or a broken one, which is a problem.
func criterionFullName(in *scan.Input) record.Value {
	file := in.File.Sibling("benchmark.json")
	if file == nil {
		return record.Value{}
	}

	var about jsondoc.Node
	data, err := file.ReadAll()
	if err == nil {
		about, err = scan.ParseObject(data)
	}
	if err != nil {
		in.Sink.Record(scan.ProblemOf(file.Name, err))
		return record.Value{}
	}
	return scan.Setting(about.Get("full_id"))
}
