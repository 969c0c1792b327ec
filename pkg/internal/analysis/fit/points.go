package fit

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A source is the configurations that one curve goes through.
type source struct {
	config record.Fields
	roles  record.Roles
	// axis is the swept key where x is a metric; keyed says that x is a config key instead.
	axis   string
	keyed  bool
	points []*dataset.Point
}

func present(values []float64) []float64 {
	if !slices.ContainsFunc(values, math.IsNaN) {
		return values
	}
	return slices.DeleteFunc(slices.Clone(values), math.IsNaN)
}

// inUnit returns a stat's values in the unit that the fit has, which is the first one met.
func inUnit(s *record.Stat, fitUnit *string, isFirst bool) []float64 {
	if isFirst {
		*fitUnit = s.Unit
	}
	if s.Unit == *fitUnit {
		return s.Values
	}
	values := make([]float64, len(s.Values))
	for i, x := range s.Values {
		var ok bool
		if values[i], ok = unit.Convert(x, s.Unit, *fitUnit); !ok {
			values[i] = math.NaN()
		}
	}
	return values
}

// gather fills a fit with its points, and with those that it must leave out.
func (src *source) gather(f *record.Fit, options *Options) {
	for _, point := range src.points {
		ys := point.Stat(f.Y)
		if ys == nil {
			continue
		}
		isFirst := len(f.Points)+len(f.Excluded) == 0
		y := inUnit(ys, &f.YUnit, isFirst)
		for _, flag := range ys.Flags {
			doubt := flag.Type == record.FlagMixed && flag.Basis != record.BasisNumericSetting || flag.Type == record.FlagSkewed
			if doubt && !slices.ContainsFunc(f.Flags, func(known record.Flag) bool { return known.Type == flag.Type }) {
				f.Flags = append(f.Flags, flag)
			}
		}
		var x []float64
		xs := point.Stat(f.X)
		if setting, isNumber := point.Config.Get(f.X).Float(); src.keyed && isNumber {
			x = slices.Repeat([]float64{setting}, len(y))
		} else if !src.keyed && xs != nil {
			x = aligned(inUnit(xs, &f.XUnit, isFirst), xs, ys)
		}
		before := len(f.Points)
		f.Points = appendPoints(f.Points, x, y, options, !src.keyed && src.axis == "")
		if len(f.Points) == before {
			f.Excluded = append(f.Excluded, record.ExcludedPoint{Y: record.Finite(stats.Mean(present(y))), Reason: "it has no number for " + f.X + " or " + f.Y})
		}
		at, _ := point.Config.Get(src.axis).Float()
		for i := before; i < len(f.Points); i++ {
			if f.Points[i].At = record.Finite(at); src.keyed {
				f.Points[i].XStd = nil
			}
		}
	}
	slices.SortStableFunc(f.Points, func(a, b record.FitPoint) int { return cmp.Compare(a.X, b.X) })
}

// aligned returns x for each value of y. Finished stats lack the runs that lack their metric.
func aligned(x []float64, xs, ys *record.Stat) []float64 {
	if len(x) == len(ys.Values) && (len(xs.Runs) == 0 || slices.Equal(xs.Runs, ys.Runs)) {
		return x
	}
	if len(xs.Runs) != len(x) || len(ys.Runs) != len(ys.Values) {
		return nil
	}
	byRun := make(map[record.RunRef]float64, len(x))
	for i, run := range xs.Runs {
		byRun[run] = x[i]
	}
	out := make([]float64, len(ys.Values))
	for i, run := range ys.Runs {
		var ok bool
		if out[i], ok = byRun[run]; !ok {
			out[i] = math.NaN()
		}
	}
	return out
}

// appendPoints adds one configuration's runs, or their mean. Where nothing is swept,
// as in a plain table of x and y, each value of x counts as a configuration.
func appendPoints(points []record.FitPoint, x, y []float64, options *Options, byX bool) []record.FitPoint {
	start := len(points)
	points = slices.Grow(points, len(x))
	for i := range x {
		if !math.IsNaN(x[i]) && !math.IsNaN(y[i]) {
			points = append(points, record.FitPoint{X: x[i], Y: y[i], N: 1})
		}
	}
	if options.EachRun {
		return points
	}
	runs := points[start:]
	if byX {
		slices.SortFunc(runs, func(a, b record.FitPoint) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	}
	points = points[:start]
	for len(runs) > 0 {
		n := 1
		for n < len(runs) && (!byX || runs[n].X == runs[0].X) {
			n++
		}
		points, runs = append(points, meanOf(runs[:n], options.DDOF)), runs[n:]
	}
	return points
}

func meanOf(runs []record.FitPoint, ddof int) record.FitPoint {
	if len(runs) == 1 {
		return runs[0]
	}
	x, y := coordinates(runs)
	return record.FitPoint{X: stats.Mean(x), Y: stats.Mean(y), XStd: record.Finite(stats.Std(x, ddof)), YStd: record.Finite(stats.Std(y, ddof)), N: len(runs)}
}

func coordinates(points []record.FitPoint) (x, y []float64) {
	x, y = make([]float64, len(points)), make([]float64, len(points))
	for i, p := range points {
		x[i], y[i] = p.X, p.Y
	}
	return x, y
}

// excludeFailed notes the runs of this curve that were never averaged in.
func (src *source) excludeFailed(f *record.Fit, failed []*record.Run) {
	for _, run := range failed {
		x, ok := run.Config.Get(f.X).Float()
		if !ok {
			x, ok = run.Metrics.Lookup(f.X)
		}
		if !ok {
			continue
		}
		point := record.ExcludedPoint{X: &x, Reason: run.Reason}
		if y, ok := run.Metrics.Lookup(f.Y); ok {
			point.Y = &y
		}
		if run.Step != nil {
			point.Verdict, point.Reason = run.Step.Verdict, run.Step.Criterion
		}
		f.Excluded = append(f.Excluded, point)
	}
}
