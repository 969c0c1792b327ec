// Package fit draws trendlines through the runs of each configuration.
package fit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Options choose what is fitted, and how.
type Options struct {
	// X is a config key or metric, by default the axis. Y are patterns of metrics, by default all.
	X       string
	Y       []string
	Preset  string
	Pairs   []Pair
	Model   string
	Degree  int
	EachRun bool
	DDOF    int
}

// Defaults returns the options that apply when no flag is given.
func Defaults() Options { return Options{Model: record.ModelPoly, Degree: 3, DDOF: 1} }

// A Pair names the x and the y of a curve.
type Pair struct{ X, Y string }

// A table is the input, arranged.
type table struct {
	points        []*dataset.Point
	keys, metrics []string
}

// Fit fits the values of the stats. failed are the runs that were left out of
// them. A curve that cannot be fitted is a problem, unless none can.
func Fit(all []*record.Stat, failed []*record.Run, options Options) (fits []*record.Fit, problems []*record.Problem, err error) {
	setups, _ := dataset.Setups(all)
	t := &table{points: dataset.Points(setups), metrics: dataset.Metrics(all)}
	if len(t.points) == 0 {
		return nil, nil, errors.New("no run succeeded, so there is nothing to fit")
	}
	t.keys = settings.Keys(lists.Map(t.points, func(p *dataset.Point) record.Fields { return p.Config }))
	pairs, err := t.pairs(&options)
	if err != nil {
		return nil, nil, err
	}
	failedRuns := settings.NewIndex(failed)
	sources, told := map[string][]*source{}, map[string]bool{}
	for _, p := range pairs {
		if sources[p.X] == nil {
			sources[p.X] = t.sources(p.X)
		}
		for _, src := range sources[p.X] {
			f := &record.Fit{Config: src.config, X: p.X, Y: p.Y, Axis: src.axis, Model: options.Model, Roles: src.roles}
			if src.gather(f, &options); len(f.Points)+len(f.Excluded) == 0 {
				continue
			}
			src.excludeFailed(f, failedRuns.Of(src.config))
			if err := solve(f, &options); err == nil {
				fits = append(fits, f)
			} else if place := settings.Describe(src.config); !told[place+p.X] {
				told[place+p.X] = true
				problems = append(problems, &record.Problem{Source: place, Message: fmt.Sprintf("%s against %s cannot be fitted: %v", p.Y, p.X, err)})
			}
		}
	}
	if len(fits) == 0 && len(problems) > 0 {
		return nil, nil, fmt.Errorf("%s; %s", problems[0].Message, t.available())
	} else if len(fits) == 0 {
		return nil, nil, fmt.Errorf("no configuration has both x and y; %s", t.available())
	}
	return fits, problems, nil
}

func (t *table) isNumeric(key string) bool {
	return slices.ContainsFunc(t.points, func(p *dataset.Point) bool {
		_, ok := p.Config.Get(key).Float()
		return ok
	})
}

func (t *table) available() string {
	numeric := slices.DeleteFunc(slices.Clone(t.keys), func(key string) bool { return !t.isNumeric(key) })
	return fmt.Sprintf("numeric config keys: %s; metrics: %s", cmp.Or(phrase.List(numeric, 30), "none"), phrase.List(t.metrics, 40))
}

func (t *table) has(name string) bool { return t.isNumeric(name) || slices.Contains(t.metrics, name) }

func (t *table) pairs(options *Options) (pairs []Pair, err error) {
	if options.Preset != "" {
		pairs = slices.DeleteFunc(slices.Clone(options.Pairs), func(p Pair) bool { return !t.has(p.X) || !t.has(p.Y) })
		if len(pairs) == 0 {
			return nil, fmt.Errorf("the input has nothing that --preset %s draws; %s", options.Preset, t.available())
		}
		return pairs, nil
	}
	xs, err := t.xs(options)
	if err != nil {
		return nil, err
	}
	patterns := options.Y
	if len(patterns) == 0 && options.Model == record.ModelUSL {
		patterns = t.throughputs(xs)
	}
	wanted := dataset.NewPatterns(patterns)
	for _, x := range xs {
		for _, y := range t.metrics {
			if wanted.Selects(y) && y != x {
				pairs = append(pairs, Pair{x, y})
			}
		}
	}
	return pairs, wanted.Unused("metric")
}

// throughputs returns the metric that the USL describes, if its name tells.
func (t *table) throughputs(xs []string) []string {
	for _, name := range []string{"throughput", "total_throughput", "output_throughput", "request_throughput"} {
		if slices.Contains(t.metrics, name) && !slices.Contains(xs, name) {
			return []string{name}
		}
	}
	return nil
}

func (t *table) xs(options *Options) (xs []string, err error) {
	x := options.X
	switch {
	case x != "" && t.has(x):
		return []string{x}, nil
	case slices.Contains(t.keys, x):
		return nil, fmt.Errorf("%s is not numeric, so it cannot be x; %s", x, t.available())
	case x != "":
		return nil, fmt.Errorf("unknown x %q%s; %s", x, phrase.Suggest(x, slices.Concat(t.keys, t.metrics)), t.available())
	}
	for _, point := range t.points {
		if _, numeric := point.At.Float(); numeric && !slices.Contains(xs, point.Axis()) {
			xs = append(xs, point.Axis())
		}
	}
	if len(xs) == 0 && options.Model == record.ModelUSL && t.has("load") {
		return []string{"load"}, nil
	}
	if len(xs) == 0 {
		return nil, fmt.Errorf("the input has no numeric axis, so name one with -x; %s", t.available())
	}
	return xs, nil
}

// sources makes a curve of each combination of the config that x leaves.
func (t *table) sources(x string) (sources []*source) {
	keyed := t.isNumeric(x)
	swept := func(p *dataset.Point) string {
		if keyed {
			return x
		}
		return p.Axis()
	}
	points := slices.DeleteFunc(slices.Clone(t.points), func(p *dataset.Point) bool { return keyed && p.Config.Get(x).Absent() })
	for _, same := range lists.Partition(points, func(p *dataset.Point) string { return settings.Key(p.Config, swept(p)) }) {
		src := &source{config: same[0].Config.Without(swept(same[0])), keyed: keyed, points: same}
		src.roles = settings.RolesOf(src.config, settings.MergeRoles(dataset.StatsOf(same), func(s *record.Stat) record.Roles { return s.Roles }))
		if !keyed {
			src.axis = swept(same[0])
		}
		sources = append(sources, src)
	}
	return sources
}
