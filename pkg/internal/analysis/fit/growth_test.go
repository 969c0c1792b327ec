package fit

import (
	"fmt"
	"testing"

	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/record"
)

// BenchmarkGrowth fits many metrics, in one sweep or in a sweep each. Ten times as many should take ten times as long.
func BenchmarkGrowth(b *testing.B) {
	for _, size := range []struct{ sweeps, metrics int }{{1, 500}, {1, 5000}, {500, 500}, {5000, 5000}} {
		var stats []*record.Stat
		for i := range size.metrics {
			for threads := 1; threads <= 4; threads++ {
				config := fmt.Sprintf("name=b%d threads=%d", i%size.sweeps, threads)
				stats = append(stats, datasettest.Stat(config, "threads", fmt.Sprint("time", i), float64(threads)))
			}
		}

		b.Run(fmt.Sprintf("sweeps=%d/metrics=%d", size.sweeps, size.metrics), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := Fit(stats, nil, Defaults()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
