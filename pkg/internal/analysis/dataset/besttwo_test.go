package dataset_test

import (
	"fmt"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/record"
)

func TestTheBestTwoAreTheFirstOfAllInOrder(t *testing.T) {
	var stats []*record.Stat
	for i, mean := range []float64{2, 3, 3, 1, 5, 1, 1, 5} {
		stats = append(stats, datasettest.Stat(fmt.Sprint("n=", i), "", "time", mean))
	}
	setups, _ := dataset.Setups(stats)
	points := dataset.Points(setups)

	for _, better := range []string{record.Higher, record.Lower} {
		measure := dataset.Measure{Metric: "time", Unit: "ms", Better: better}
		for n := range len(points) + 1 {
			want := measure.BestFirst(points[:n])[:min(n, 2)]
			datasettest.Equal(t, fmt.Sprintf("%s of %d", better, n), measure.BestTwo(points[:n]), want...)
		}
	}
}
