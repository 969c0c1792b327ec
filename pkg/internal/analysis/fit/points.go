package fit

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// gatherPoints fills a fit with its points in order of x, and with those that it must leave out.
func (s *sweep) gatherPoints(f *record.Fit, options *Options) {
	for _, config := range s.configs {
		yStat := config.Stat(f.Y)
		if isEmpty(f) {
			s.takeUnits(f, config)
		}
		carryFlags(f, yStat.Flags)
		flagErrors(f, yStat.Runs)

		x := s.xValues(f, config)
		y := valuesIn(yStat, f.YUnit)
		points := pointsOfRuns(x, y)
		if len(points) == 0 {
			excludeIncomplete(f, y)
			continue
		}

		if !options.EachRun {
			points = s.averaged(points, options.DDOF)
		}
		s.addPoints(f, config, points)
	}
	slices.SortStableFunc(f.Points, func(a, b record.FitPoint) int { return cmp.Compare(a.X, b.X) })
}

// isEmpty reports whether no configuration has given the fit a point yet, fitted or not.
func isEmpty(f *record.Fit) bool {
	return len(f.Points) == 0 && len(f.Excluded) == 0
}

// takeUnits gives the fit the units of its first configuration.
func (s *sweep) takeUnits(f *record.Fit, config *dataset.Point) {
	f.YUnit = config.Stat(f.Y).Unit
	if xStat := config.Stat(f.X); xStat != nil && !s.xIsKey {
		f.XUnit = xStat.Unit
	}
}

// carriedTypes are the types of flag, besides mixed, that hold for a curve as they do for its points.
var carriedTypes = []string{record.FlagSkewed, record.FlagIncomplete, record.FlagInferred}

// maxErrorShare is the share of failed requests beyond which a point is flagged.
const maxErrorShare = 0.01

// flagErrors tells of the first run of a curve in which more than a few requests failed.
func flagErrors(f *record.Fit, runs []record.RunRef) {
	for _, run := range runs {
		hasMany := float64(run.Errors) > maxErrorShare*float64(run.Requests)
		if hasMany && !dataset.HasFlag(f.Flags, record.FlagErrors) {
			raise(f, record.FlagErrors, "%d of %d requests failed in %s; the curve covers the successful ones only",
				run.Errors, max(run.Requests, run.Errors), cmp.Or(run.Source, "one run"))
		}
	}
}

// carryFlags takes over the first flag of each type that casts doubt on a curve too.
func carryFlags(f *record.Fit, flags []record.Flag) {
	for _, flag := range flags {
		// A metric that looks like a setting is no trouble here: it is what people fit against.
		isMixed := flag.Type == record.FlagMixed && flag.Basis != record.BasisNumericSetting
		if !isMixed && !slices.Contains(carriedTypes, flag.Type) {
			continue
		}

		hasType := slices.ContainsFunc(f.Flags, func(known record.Flag) bool { return known.Type == flag.Type })
		if !hasType {
			f.Flags = append(f.Flags, flag)
		}
	}
}

// xValues returns the x of each of a configuration's values of y, or nil if it has no x.
func (s *sweep) xValues(f *record.Fit, config *dataset.Point) []float64 {
	yStat := config.Stat(f.Y)
	if s.xIsKey {
		setting, isNumber := config.Config.Get(f.X).Float()
		if !isNumber {
			return nil
		}
		return slices.Repeat([]float64{setting}, len(yStat.Values))
	}

	xStat := config.Stat(f.X)
	if xStat == nil {
		return nil
	}
	return alignByRun(valuesIn(xStat, f.XUnit), xStat.Runs, yStat)
}

// valuesIn returns a stat's values in a unit. They are NaN if they cannot be converted to it.
func valuesIn(stat *record.Stat, unitName string) []float64 {
	if stat.Unit == unitName {
		return stat.Values
	}
	return lists.Map(stat.Values, func(x float64) float64 {
		converted, ok := unit.Convert(x, stat.Unit, unitName)
		if !ok {
			return math.NaN()
		}
		return converted
	})
}

// alignByRun returns the x of each value of y, NaN where that run has none. A
// finished stat lacks the runs that lack its metric, so positions need not agree.
// It returns nil if they do not agree and the runs are not named.
func alignByRun(x []float64, xRuns []record.RunRef, yStat *record.Stat) []float64 {
	xRuns = lists.Map(xRuns, withoutMeta)
	yRuns := lists.Map(yStat.Runs, withoutMeta)

	sameRuns := len(xRuns) == 0 || slices.Equal(xRuns, yRuns)
	if sameRuns && len(x) == len(yStat.Values) {
		return x
	}
	if len(xRuns) != len(x) || len(yRuns) != len(yStat.Values) {
		return nil
	}

	xOfRun := make(map[record.RunRef]float64, len(x))
	for i, run := range xRuns {
		xOfRun[run] = x[i]
	}
	return lists.Map(yRuns, func(run record.RunRef) float64 {
		value, ok := xOfRun[run]
		if !ok {
			return math.NaN()
		}
		return value
	})
}

// withoutMeta makes a run comparable with its copy in another stat, whose meta is at another address.
func withoutMeta(run record.RunRef) record.RunRef {
	run.Meta = nil
	return run
}

// pointsOfRuns returns a point for each run that has both an x and a y.
func pointsOfRuns(x, y []float64) []record.FitPoint {
	points := make([]record.FitPoint, 0, len(x))
	for i := range x {
		if !math.IsNaN(x[i]) && !math.IsNaN(y[i]) {
			points = append(points, record.FitPoint{X: x[i], Y: y[i], N: 1})
		}
	}
	return points
}

// averaged returns the mean of one configuration's runs. Where nothing is swept,
// as in a plain table of x and y, it returns a mean for each value of x. It overwrites runs.
func (s *sweep) averaged(runs []record.FitPoint, ddof int) []record.FitPoint {
	if s.xIsKey || s.axis != "" {
		return []record.FitPoint{meanOf(runs, ddof)}
	}

	// Sorting by y too makes the sums independent of the order of the rows.
	slices.SortFunc(runs, func(a, b record.FitPoint) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
	})

	// Each mean takes the place of a run that has been read, as a table may have millions of rows.
	means := runs[:0]
	for len(runs) > 0 {
		count := 1
		for count < len(runs) && runs[count].X == runs[0].X {
			count++
		}
		means = append(means, meanOf(runs[:count], ddof))
		runs = runs[count:]
	}
	return means
}

// meanOf returns one point for several runs, with their deviations.
func meanOf(runs []record.FitPoint, ddof int) record.FitPoint {
	if len(runs) == 1 {
		return runs[0]
	}

	x, y := coordinates(runs)
	return record.FitPoint{
		X:    stats.Mean(x),
		Y:    stats.Mean(y),
		XStd: record.Finite(stats.Std(x, ddof)),
		YStd: record.Finite(stats.Std(y, ddof)),
		N:    len(runs),
	}
}

func coordinates(points []record.FitPoint) (x, y []float64) {
	x = make([]float64, len(points))
	y = make([]float64, len(points))
	for i, p := range points {
		x[i], y[i] = p.X, p.Y
	}
	return x, y
}

// addPoints adds a configuration's points to the fit, with their place on the axis.
func (s *sweep) addPoints(f *record.Fit, config *dataset.Point, points []record.FitPoint) {
	at, _ := config.Config.Get(s.axis).Float()
	for i := range points {
		points[i].At = record.Finite(at)
		// A setting was not measured, so it has no deviation.
		if s.xIsKey {
			points[i].XStd = nil
		}
	}

	// A plain table is one configuration, whose many points need no copy.
	if f.Points == nil {
		f.Points = points
		return
	}
	f.Points = append(f.Points, points...)
}
