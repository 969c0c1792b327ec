package fit

import (
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// A Pair names what a curve shows: the metric Y against X, which is a config key or another metric.
type Pair struct {
	X, Y string
}

// A Preset is a ready-made list of pairs. Those that the input lacks are skipped.
type Preset struct {
	Name  string
	Pairs []Pair
}

// The Universal Scalability Law describes throughput against load. These are the
// names that it takes for them where the user names none.
const usualLoad = "load"

var usualThroughputs = []string{"throughput", "total_throughput", "output_throughput", "request_throughput"}

// choosePairs returns what to fit against what.
func (in *input) choosePairs(options *Options) ([]Pair, error) {
	if options.Preset != nil {
		return in.pairsOfPreset(options.Preset)
	}

	xs, err := in.chooseXs(options)
	if err != nil {
		return nil, err
	}
	patterns := options.Y
	if len(patterns) == 0 && options.Model == record.ModelUSL {
		patterns = in.throughputPatterns(xs)
	}
	wanted := dataset.NewPatterns(patterns)

	var pairs []Pair
	for _, x := range xs {
		for _, y := range in.metrics {
			if wanted.Selects(y) && y != x {
				pairs = append(pairs, Pair{X: x, Y: y})
			}
		}
	}
	return pairs, wanted.Unused("metric")
}

func (in *input) pairsOfPreset(preset *Preset) ([]Pair, error) {
	pairs := lists.Filter(preset.Pairs, func(pair Pair) bool { return in.hasNumbers(pair.X) && in.hasNumbers(pair.Y) })
	if len(pairs) == 0 {
		return nil, fmt.Errorf("the input has nothing that --preset %s draws; %s", preset.Name, in.available())
	}
	return pairs, nil
}

// chooseXs returns the x that the user named, or else every numeric axis of the input.
func (in *input) chooseXs(options *Options) ([]string, error) {
	if options.X != "" {
		return []string{options.X}, in.checkX(options.X)
	}

	var axes []string
	for _, config := range in.configs {
		if _, isNumber := config.At.Float(); isNumber {
			axes = append(axes, config.Axis())
		}
	}

	switch {
	case len(axes) > 0:
		return lists.Distinct(axes), nil
	case options.Model == record.ModelUSL && in.hasNumbers(usualLoad):
		return []string{usualLoad}, nil
	}
	return nil, fmt.Errorf("the input has no numeric axis, so name one with -x; %s", in.available())
}

// checkX returns an error unless the input has numbers for x.
func (in *input) checkX(x string) error {
	if in.hasNumbers(x) {
		return nil
	}
	if slices.Contains(in.keys, x) {
		return fmt.Errorf("%s is not numeric, so it cannot be x; %s", x, in.available())
	}

	suggestion := phrase.Suggest(x, slices.Concat(in.keys, in.metrics))
	return fmt.Errorf("unknown x %q%s; %s", x, suggestion, in.available())
}

// throughputPatterns selects the first metric with a usual name for throughput.
// If there is none, it returns no patterns, and so selects every metric.
func (in *input) throughputPatterns(xs []string) []string {
	for _, name := range usualThroughputs {
		if slices.Contains(in.metrics, name) && !slices.Contains(xs, name) {
			return []string{name}
		}
	}
	return nil
}
