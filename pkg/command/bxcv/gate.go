package bxcv

import (
	"strings"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/limit"
	"bx/pkg/internal/analysis/pipeline"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/cli"
	"bx/pkg/record"
)

// runGate writes the stats, and judges them by --max-cv and --limit.
func (c *command) runGate(ctx *cli.Context, collector *pipeline.Collector) error {
	all, chosen, err := c.compute(collector)
	if err != nil {
		return err
	}

	var ofCVs cv.Findings
	if ctx.IsSet("max-cv") {
		// A metric that the user chose is judged even if it is ungraded.
		c.gate.Ungraded = len(c.options.Metrics) > 0
		ofCVs = c.gate.Judge(chosen, collector.Failed)
		ofCVs.Undecided = append(ofCVs.Undecided, cv.Lacking(all, c.options.Metrics)...)
	}
	ofLimits, err := c.judgeLimits(ctx, all, collector.Failed)
	if err != nil {
		return err
	}

	written := all
	if len(chosen) < len(all) {
		written = cv.WithOverall(withLimited(chosen, all))
	}
	if err := c.write(ctx, collector, written); err != nil {
		return err
	}
	found := ofCVs.Join(ofLimits)
	for _, note := range found.Notes {
		ctx.Say("%s", note)
	}

	var failures []string
	if len(ofCVs.Offenders) > 0 {
		failures = append(failures, c.gate.Failure(ofCVs))
	}
	if len(ofLimits.Offenders) > 0 {
		failures = append(failures, cv.LimitFailure(ofLimits))
	}
	return c.filter.Conclude(ctx, found.Offenders, found.Undecided, strings.Join(failures, ", and "))
}

// compute returns the stats of all metrics, and those of the chosen ones.
// A gate needs both, since --metric must hide neither a limit nor a configuration.
func (c *command) compute(collector *pipeline.Collector) (all, chosen []*record.Stat, err error) {
	everything := c.options
	everything.Metrics = nil
	all, err = collector.Stats(everything)
	if err != nil {
		return nil, nil, err
	}

	wanted := dataset.NewPatterns(c.options.Metrics)
	chosen = lists.Filter(all, func(s *record.Stat) bool { return wanted.Selects(s.Metric) })
	return all, chosen, wanted.Unused("metric")
}

func (c *command) judgeLimits(ctx *cli.Context, all []*record.Stat, failed []*record.Run) (cv.Findings, error) {
	if len(c.gate.Limits) == 0 {
		return cv.Findings{}, nil
	}

	resolved, err := limit.Resolve(c.gate.Limits, all)
	if err != nil {
		return cv.Findings{}, err
	}
	for _, guess := range dataset.Guesses(c.gate.Limits.Metrics(), resolved.Metrics()) {
		ctx.Say("%s", guess)
	}

	c.gate.Limits = resolved
	return c.gate.JudgeLimits(all, failed), nil
}

// withLimited returns the chosen stats and those that hold a limit, in the order of all.
func withLimited(chosen, all []*record.Stat) []*record.Stat {
	isChosen := map[*record.Stat]bool{}
	for _, s := range chosen {
		isChosen[s] = true
	}
	return lists.Filter(all, func(s *record.Stat) bool { return isChosen[s] || len(s.Limits) > 0 })
}
