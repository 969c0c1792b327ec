// Package outcome tells how much of a benchmark's work failed, which both gates ask.
//
// It takes the stats of one configuration and the failed runs that were left out of
// them, and gives a [Tally] of their requests or runs. status.go finds the failures
// that only a config key tells of. Start reading at [Requests].
package outcome

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// DefaultMaxFailures is the percentage of requests that may fail before the metrics,
// which cover only the others, are no evidence for a gate.
const DefaultMaxFailures = 10

// A Tally counts requests or runs, and those of them that failed.
type Tally struct {
	Failed, Total int
	// WorstShare is the largest share of requests that failed in any one run.
	WorstShare float64
}

// Failed returns those of the runs that were left out which failed, and were not skipped on purpose.
func Failed(leftOut []*record.Run) []*record.Run {
	return lists.Filter(leftOut, func(run *record.Run) bool { return run.Failed() && !run.Skipped })
}

// Skipped returns those of the runs that were left out which were skipped on purpose.
func Skipped(leftOut []*record.Run) []*record.Run {
	return lists.Filter(leftOut, func(run *record.Run) bool { return run.Skipped })
}

// Names lists the benchmarks that some runs are of.
func Names(runs []*record.Run) string {
	const maxNamed = 20
	names := lists.Map(runs, func(run *record.Run) string {
		return cmp.Or(run.Config.Get(settings.NameKey).String(), settings.Describe(run.Config))
	})
	return phrase.List(lists.Distinct(names), maxNamed)
}

// Requests counts the requests of one configuration.
func Requests(stats []*record.Stat, failed []*record.Run) Tally {
	var tally Tally
	for _, run := range fullest(stats).Runs {
		tally = tally.Plus(ofRun(run.Errors, run.Requests))
	}
	for _, run := range failed {
		tally = tally.Plus(ofRun(run.Errors, run.Requests))
	}
	return tally
}

func ofRun(errors, requests int) Tally {
	tally := Tally{Failed: max(errors, 0), Total: max(requests, errors, 0)}
	tally.WorstShare = tally.Share()
	return tally
}

// Runs counts the runs of one configuration. Failed records that name the same run count once.
func Runs(stats []*record.Stat, failed []*record.Run) Tally {
	var tally Tally
	named := map[string]bool{}
	for _, run := range failed {
		if run.Run == "" || !named[run.Run] {
			tally.Failed++
		}
		named[run.Run] = true
	}

	stat := fullest(stats)
	succeeded := len(stat.Values)
	isWithinProcess := func(flag record.Flag) bool { return flag.Type == record.FlagWithinProcess }
	if slices.ContainsFunc(stat.Flags, isWithinProcess) {
		// The values are repeats, and each run is listed once for each of its own.
		succeeded = max(1, len(slices.Compact(slices.Clone(stat.Runs))))
	}

	tally.Total = tally.Failed + succeeded
	return tally
}

// fullest returns the stat that most runs have, or an empty one if there is none.
func fullest(stats []*record.Stat) *record.Stat {
	if len(stats) == 0 {
		return &record.Stat{}
	}
	return slices.MaxFunc(stats, func(a, b *record.Stat) int { return len(a.Values) - len(b.Values) })
}

// Plus returns the sum of two tallies.
func (t Tally) Plus(other Tally) Tally {
	return Tally{
		Failed:     t.Failed + other.Failed,
		Total:      t.Total + other.Total,
		WorstShare: max(t.WorstShare, other.WorstShare),
	}
}

// Share returns the fraction that failed, or 0 if nothing was counted.
func (t Tally) Share() float64 {
	return float64(t.Failed) / float64(max(t.Total, 1))
}

// String gives the counts, as in "2 of 100".
func (t Tally) String() string {
	return fmt.Sprintf("%d of %d", t.Failed, t.Total)
}

// Doubt says why a tally of requests leaves the metrics no evidence, or returns "". That is so if over
// a percentage of them failed, or most of those in one run, which many good runs would otherwise dilute.
func (t Tally) Doubt(maxPercent float64) string {
	const (
		mostPercent = 50
		ending      = "which is over %g%% (`--max-failures`), and the metrics cover only the rest"
	)

	worstPercent := 100 * t.WorstShare
	switch {
	case 100*float64(t.Failed) > maxPercent*float64(t.Total):
		return fmt.Sprintf("%v requests failed, "+ending, t, maxPercent)
	case worstPercent > max(maxPercent, mostPercent):
		return fmt.Sprintf("%s of one run's requests failed, "+ending, phrase.Percent(worstPercent), maxPercent)
	}
	return ""
}

// PAbove returns the p-value of Fisher's exact test, one-sided: the chance that at least so many
// of all the failures would fall to this tally, if it failed no more often than the base.
// It is 1 where this share is not the higher one.
func (t Tally) PAbove(base Tally) float64 {
	if base.Total == 0 || t.Share() <= base.Share() {
		return 1
	}

	logChoose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	failures := t.Failed + base.Failed
	logAll := logChoose(t.Total+base.Total, failures)

	// The terms fall quickly, so a sum over millions of failures can stop early.
	const negligible = 1e-12
	p := 0.0
	for k := t.Failed; k <= min(failures, t.Total); k++ {
		term := math.Exp(logChoose(t.Total, k) + logChoose(base.Total, failures-k) - logAll)
		p += term
		if term <= negligible*p {
			break
		}
	}
	return min(p, 1)
}
