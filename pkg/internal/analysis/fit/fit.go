// Package fit draws trendlines through the runs of each configuration.
//
// It takes stats, of which it needs only the values, and gives a fit record for
// each curve. [Fit], which is the place to start reading, chooses what to fit against
// what (pairs.go), sorts the configurations into sweeps (input.go), gathers each
// sweep's points (points.go), and fits a curve through them (solve.go).
package fit

import (
	"errors"
	"fmt"

	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Options choose what is fitted, and how.
type Options struct {
	// X is a config key or a metric. It is the axis by default.
	X string
	// Y are patterns of metrics. All are fitted by default.
	Y []string
	// Preset, if it is set, chooses in place of X and Y.
	Preset *Preset
	// Model is record.ModelPoly or record.ModelUSL.
	Model string
	// Degree is the polynomial's. It is lowered where there are too few points.
	Degree int
	// EachRun fits the single runs, not their means.
	EachRun bool
	// DDOF is 1 for the sample's deviation of each point, and 0 for the population's.
	DDOF int
}

// Defaults returns the options that apply when no flag is given.
func Defaults() Options {
	return Options{Model: record.ModelPoly, Degree: 3, DDOF: 1}
}

// Fit fits the values of the stats. failed are the runs that were left out of them.
// A curve that cannot be fitted is a problem. It is an error if none can.
func Fit(stats []*record.Stat, failed []*record.Run, options Options) ([]*record.Fit, []*record.Problem, error) {
	in := newInput(stats)
	if len(in.configs) == 0 {
		return nil, nil, errors.New("no run succeeded, so there is nothing to fit")
	}
	pairs, err := in.choosePairs(&options)
	if err != nil {
		return nil, nil, err
	}

	f := newFitter(&options, failed)
	sweepsAlong := map[string]map[string][]*sweep{}
	for _, pair := range pairs {
		if sweepsAlong[pair.X] == nil {
			sweepsAlong[pair.X] = byMetric(in.sweeps(pair.X))
		}
		for _, s := range sweepsAlong[pair.X][pair.Y] {
			f.fitCurve(s, pair)
		}
	}

	switch {
	case len(f.fits) > 0:
		return f.fits, f.problems, nil
	case len(f.problems) > 0:
		return nil, nil, fmt.Errorf("%s; %s", f.problems[0].Message, in.available())
	}
	return nil, nil, fmt.Errorf("no configuration has both x and y; %s", in.available())
}

// A fitter fits curves one by one, and keeps the results.
type fitter struct {
	options *Options
	failed  *settings.Index
	// metricsOf holds the metrics of each failed run, in which every curve looks for its own.
	metricsOf map[*record.Run]settings.IndexedMap[float64]

	fits     []*record.Fit
	problems []*record.Problem
	// reported holds each sweep and x that has a problem already. Its other metrics would only repeat that.
	reported map[string]bool
}

func newFitter(options *Options, failed []*record.Run) *fitter {
	f := &fitter{
		options:   options,
		failed:    settings.NewIndex(failed),
		metricsOf: map[*record.Run]settings.IndexedMap[float64]{},
		reported:  map[string]bool{},
	}
	for _, run := range failed {
		f.metricsOf[run] = settings.Indexed(run.Metrics)
	}
	return f
}

// fitCurve fits one pair through one sweep, all of whose configurations have the pair's y.
func (f *fitter) fitCurve(s *sweep, pair Pair) {
	curve := &record.Fit{
		Config: s.config,
		Roles:  s.roles,
		X:      pair.X,
		Y:      pair.Y,
		Axis:   s.axis,
		Model:  f.options.Model,
	}
	s.gatherPoints(curve, f.options)
	for _, run := range f.failed.Of(s.config) {
		excludeFailed(curve, run, f.metricsOf[run])
	}

	err := solve(curve, f.options)
	if err == nil {
		f.fits = append(f.fits, curve)
		return
	}

	place := settings.Describe(s.config)
	if !f.reported[place+pair.X] {
		f.reported[place+pair.X] = true
		message := fmt.Sprintf("%s against %s cannot be fitted: %v", pair.Y, pair.X, err)
		f.problems = append(f.problems, &record.Problem{Source: place, Message: message})
	}
}
