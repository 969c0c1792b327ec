package diff

import (
	"cmp"
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// Metrics cover only the work that succeeded, and work that fails is often quick. So the shares of
// failed requests and runs are compared too, whatever metrics the user chose, by Fisher's exact test.

// clearLevel is the level at which a share of failures is clearly higher. It is
// stricter than alpha because failures come in bursts, which the test does not allow for.
const clearLevel = 0.01

// checkFailures finds what in the failures of one configuration casts doubt on its metrics.
func (c *caseComparison) checkFailures(config *configComparison, pairs []*pair) {
	requestDoubt := c.requestDoubt(config.base.requests, config.other.requests)
	if requestDoubt != "" {
		config.flags = append(config.flags, record.Flag{Type: record.FlagIncomplete, Message: requestDoubt})
	}
	config.doubt = cmp.Or(
		requestDoubt,
		runDoubt(config.base.runs, config.other.runs),
		c.statusDoubt(config),
		c.failureMetricDoubt(pairs),
	)
}

func (c *caseComparison) requestDoubt(base, other outcome.Tally) string {
	limit := c.options.MaxFailures
	mayBeHigher := other.PAbove(base) < alpha && isBeyondMargin(other.Share(), base.Share(), c.options.Margin)
	switch {
	case mayBeHigher:
		return failureCounts("requests", base, other) + ", and the metrics cover only the rest"
	case other.Doubt(limit) != "":
		return other.Doubt(limit)
	case base.Doubt(limit) != "":
		return "in the base, " + base.Doubt(limit)
	}
	return ""
}

func runDoubt(base, other outcome.Tally) string {
	if base.Failed+other.Failed == 0 {
		return ""
	}
	return failureCounts("runs", base, other)
}

// statusDoubt looks at one stat, since all of a configuration have the same config.
func (c *caseComparison) statusDoubt(config *configComparison) string {
	if len(config.other.stats) == 0 {
		return ""
	}
	return outcome.StatusDoubt(config.other.stats[0], c.accepted)
}

// failureMetricDoubt finds a metric such as "errors" that the user's patterns leave out,
// although every run of the case has more of it than any run of the base.
func (c *caseComparison) failureMetricDoubt(pairs []*pair) string {
	for _, p := range pairs {
		metric := p.either().Metric
		if c.metrics.wanted.Selects(metric) || c.accepted.Matches(metric) || !outcome.CountsFailures(metric) {
			continue
		}

		base, _ := valuesIn(p.base, p.either().Unit)
		other, _ := valuesIn(p.other, p.either().Unit) // there are none if the units differ in kind
		if len(base) > 0 && len(other) > 0 && isBeyondMargin(slices.Min(other), slices.Max(base), c.options.Margin) {
			return fmt.Sprintf("%s is higher in every run than in the base; to allow that, give `--accept %s`",
				metric, phrase.ShellWord(metric))
		}
	}
	return ""
}

func failureCounts(noun string, base, other outcome.Tally) string {
	return fmt.Sprintf("%v %s failed, against %v in the base", other, noun, base)
}

// isBeyondMargin reports whether a share is over another by more than a percentage of that other.
func isBeyondMargin(share, baseShare, margin float64) bool {
	return share > baseShare*(1+max(margin, 0)/100)
}

// A failureTest compares the share of failed requests, or of failed runs, in one configuration.
type failureTest struct {
	of     *caseComparison
	config *configComparison
	// metric names the diff, and noun is what is counted.
	metric, noun string
	base, other  outcome.Tally
}

// failureRegressions returns a comparison for each share of failures that is clearly higher in a case.
func failureRegressions(cases []*caseComparison, options *Options) []*comparison {
	var tests []failureTest
	for _, c := range cases {
		for _, config := range c.configs {
			tests = append(tests, c.failureTests(config)...)
		}
	}
	regressions := clearlyHigher(tests, options)
	if len(regressions) > 0 {
		return regressions
	}

	// Failures may be too few in each configuration to tell, or lack the settings that would place them.
	tests = nil
	for _, c := range cases {
		tests = append(tests, c.failureTests(c.wholeSides())...)
	}
	return clearlyHigher(tests, options)
}

// failureTests returns the tests of one configuration in which anything failed.
func (c *caseComparison) failureTests(config *configComparison) []failureTest {
	requests := failureTest{of: c, config: config, metric: record.MetricFailedRequests, noun: "requests"}
	requests.base = config.base.requests
	requests.other = config.other.requests

	runs := failureTest{of: c, config: config, metric: record.MetricFailedRuns, noun: "runs"}
	runs.base = config.base.runs
	runs.other = config.other.runs

	anyFailed := func(t failureTest) bool { return t.base.Failed+t.other.Failed > 0 }
	return lists.Filter([]failureTest{requests, runs}, anyFailed)
}

// wholeSides pools all configurations into one, which has the settings that they share.
func (c *caseComparison) wholeSides() *configComparison {
	whole := &configComparison{
		base:  newSideOfConfig(nil, outcome.Failed(c.base.Failed)),
		other: newSideOfConfig(nil, outcome.Failed(c.other.Failed)),
	}
	for _, config := range c.configs {
		whole.base.addSuccesses(config.base.stats)
		whole.other.addSuccesses(config.other.stats)
		whole.unlike = cmp.Or(whole.unlike, config.unlike)
	}

	if len(c.configs) > 0 {
		whole.config = slices.Clone(c.configs[0].config)
	}
	for _, config := range c.configs {
		own := settings.Indexed(config.config)
		whole.config = slices.DeleteFunc(whole.config, func(field record.Entry[record.Value]) bool {
			return own.Get(field.Key) != field.Value
		})
	}
	return whole
}

// addSuccesses counts the runs of one more configuration that did not fail, and their requests.
func (s *sideOfConfig) addSuccesses(stats []*record.Stat) {
	s.requests = s.requests.Plus(outcome.Requests(stats, nil))
	s.runs = s.runs.Plus(outcome.Runs(stats, nil))
}

// clearlyHigher returns a comparison for each test that shows more failures, after Holm's correction. The
// share must also be beyond that of the base's worst run, or it may be no more than one run differs from the next.
func clearlyHigher(tests []failureTest, options *Options) []*comparison {
	level := min(clearLevel, options.gateLevel())
	pValues := lists.Map(tests, func(t failureTest) float64 { return t.other.PAbove(t.base) })

	var regressions []*comparison
	for i, adjusted := range stats.Holm(pValues) {
		t := tests[i]
		usualShare := max(t.base.Share(), t.base.WorstShare)
		if adjusted < level && isBeyondMargin(t.other.Share(), usualShare, options.Margin) {
			regressions = append(regressions, t.regression(pValues[i], adjusted))
		}
	}
	return regressions
}

// regression gives the test as a diff. It has no change in percent, as the base's share is usually 0.
func (t failureTest) regression(p, adjusted float64) *comparison {
	c := &comparison{Diff: t.of.template, unlike: t.config.unlike}
	c.Config = t.config.config
	c.setRoles(settings.MergeRoles(t.config.base.stats, rolesOf))
	c.Metric = t.metric
	c.Unit = "%"
	c.Better = record.Lower

	c.BaseMean = new(100 * t.base.Share())
	c.BaseN = t.config.base.runs.Total
	c.Mean = new(100 * t.other.Share())
	c.N = t.config.other.runs.Total
	c.P = &p
	c.PAdjusted = &adjusted
	c.decide(record.Worse, failureCounts(t.noun, t.base, t.other))
	return c
}
