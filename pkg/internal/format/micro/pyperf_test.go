package micro_test

import (
	"math"
	"testing"

	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
	"bx/pkg/stats"
)

func TestPyperfGivesARunForEachProcessThatMeasured(t *testing.T) {
	runs := ft.Read(t, "out.json", formatSample(t, "pyperf.json")).Clean(t, 2)

	ft.Want(t, "config", ft.Pairs(runs[1].Config), "name=sort")
	ft.Want(t, "meta", ft.Meta(runs[1]), "hostname=box python_version=3.12.1")
	ft.Want(t, "metrics", ft.Metrics(runs[1]), "time=3s")
	ft.Want(t, "repeats", ft.Pairs(runs[1].Repeats), "time=[2 4]")
}

func TestPyperfsInnerMetadataWinsAndCalibrationAloneFails(t *testing.T) {
	runs := ft.Read(t, "out.json", `{"version": "1.0", "metadata": {"unit": "second"}, "benchmarks": [
		{"metadata": {"name": "a", "unit": "byte"}, "runs": [{"values": [64]}]},
		{"metadata": {"name": "b"}, "runs": [{"warmups": [[1, 2]]}]}]}`).Clean(t, 2)

	ft.Want(t, "metrics", ft.Metrics(runs[0]), "memory=64B")
	ft.Want(t, "reason", runs[1].Reason, "no process measured a value")
}

func TestPyperfsRealFilesGiveTheReferenceValues(t *testing.T) {
	eachExpectedValue(t, "pyperf/", func(runs []*record.Run, selector, metric, want string) {
		var means []float64
		for _, run := range runs {
			if ft.Pairs(run.Config) == selector {
				means = append(means, run.Metrics[0].Value)
			}
		}

		got := map[string]float64{
			"processes":             float64(len(means)),
			"mean of process means": stats.Mean(means),
			"CV of process means":   percentCV(means),
		}
		wantRounded(t, selector+" "+metric, got[metric], want)
	})
}

func percentCV(values []float64) float64 {
	mean := stats.Mean(values)
	var squares float64
	for _, x := range values {
		squares += (x - mean) * (x - mean)
	}
	return 100 * math.Sqrt(squares/float64(len(values)-1)) / mean
}
