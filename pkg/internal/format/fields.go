package format

import (
	"math"
	"slices"

	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// copyKeys copies the named scalar members of an object, under their own names.
func copyKeys(into *record.Fields, object map[string]jsondoc.Node, keys ...string) {
	for _, key := range keys {
		if value := object[key]; !value.IsObject() {
			into.Set(key, scan.Setting(value))
		}
	}
}

// copyLabels copies what the user named in an object, other than credentials
// and the keys that the format defines. A key in use already gets "param_" before it.
func copyLabels(into *record.Fields, object jsondoc.Node, known ...string) {
	for key, value := range object.Members() {
		if !value.IsObject() && !slices.Contains(known, key) {
			addLabel(into, key, scan.Setting(value))
		}
	}
}

func addLabel(into *record.Fields, key string, value record.Value) {
	if secret.Is(key, value.String()) {
		return
	}
	for !into.Get(key).Absent() {
		key = "param_" + key
	}
	into.Set(key, record.Infer(value.String()))
}

// addRepeats sets a metric to the mean of measurements within one process.
func addRepeats(run *record.Run, name string, values []float64, unit string) {
	present := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(present) == 0 {
		return
	}
	run.AddMetric(name, stats.Mean(present), unit)
	if len(values) > 1 {
		run.Repeats.Set(name, values)
	}
}

// numbersOf reads an array, with NaN for each element that is no number.
func numbersOf(array jsondoc.Node) []float64 {
	items := array.Items()
	numbers := make([]float64, len(items))
	for i, item := range items {
		numbers[i] = item.Number()
	}
	return numbers
}

func named(name string) record.Fields { return record.Fields{{Key: "name", Value: record.Text(name)}} }
