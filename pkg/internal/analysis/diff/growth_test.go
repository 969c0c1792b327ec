package diff

import (
	"fmt"
	"strings"
	"testing"
)

// wideInput has one configuration with so many keys, whose values all name the side, and so many metrics.
func wideInput(side string, keys, metrics int) Input {
	var config strings.Builder
	for i := range keys {
		fmt.Fprintf(&config, "k%d=%s ", i, side)
	}

	input := Input{Name: side}
	for i := range metrics {
		input.Stats = append(input.Stats, statOf(config.String(), fmt.Sprint("time", i), around(100)...))
	}
	return input
}

// BenchmarkGrowth has two sizes of each kind. The larger should take about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	sizes := []struct{ keys, metrics int }{
		{keys: 100, metrics: 1},
		{keys: 1000, metrics: 1},
		{keys: 1, metrics: 1000},
		{keys: 1, metrics: 10000},
	}
	for _, size := range sizes {
		sides := SidesOfInputs(wideInput("old", size.keys, size.metrics), wideInput("new", size.keys, size.metrics))
		b.Run(fmt.Sprintf("keys=%d/metrics=%d", size.keys, size.metrics), func(b *testing.B) {
			for b.Loop() {
				if _, err := Compare(sides, Defaults()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
