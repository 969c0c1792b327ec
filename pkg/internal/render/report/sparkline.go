package report

import (
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

const (
	sparklineWidth = 20
	// noiseInRange is how many deviations a sparkline spans at least, so that noise alone looks flat.
	noiseInRange = 12
)

var sparkBars = []rune("▁▂▃▄▅▆▇█")

// sparkline sketches a series in a few characters. Where there are more points than that, it shows
// some that are evenly spaced, with the oldest and the newest among them.
func sparkline(s *dataset.Series) string {
	values := lists.Map(s.Points, func(p record.HistoryPoint) float64 { return p.Value })
	if len(values) == 0 {
		return ""
	}

	shown := values
	if len(values) > sparklineWidth {
		shown = make([]float64, sparklineWidth)
		for i := range shown {
			shown[i] = values[i*(len(values)-1)/(sparklineWidth-1)]
		}
	}

	middle, reach := sparkRange(s, values)
	return string(lists.Map(shown, func(x float64) rune {
		// Halving first keeps the difference finite.
		share := 0.5
		if reach > 0 {
			share += (x/2 - middle/2) / reach
		}
		return sparkBars[int(max(0, min(share, 1))*float64(len(sparkBars)-1)+0.5)]
	}))
}

// sparkRange returns the middle of a sparkline's range, and how far it reaches to each side.
// It goes by the levels where those hold, so that one spike does not flatten the rest.
func sparkRange(s *dataset.Series, values []float64) (middle, reach float64) {
	if s.Level != nil && !wording.Drifts(s) {
		values = lists.Map(s.Levels(), func(level dataset.Level) float64 { return level.Value })
	}

	low, high := slices.Min(values), slices.Max(values)
	middle, reach = low/2+high/2, high/2-low/2
	if s.Noise != nil {
		reach = max(reach, math.Abs(middle)*(*s.Noise/100)*noiseInRange/2)
	}
	return middle, reach
}
