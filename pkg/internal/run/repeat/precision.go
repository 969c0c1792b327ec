package repeat

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

const (
	// minPrecisionRounds is the fewest values that can show a precision. Fewer often agree by luck.
	minPrecisionRounds = 10
	// intervalLevel is the confidence of the interval of a mean.
	intervalLevel = 0.95
)

// unsteadyFlags are the types of flag which say that a mean depends on when it was measured.
var unsteadyFlags = []string{record.FlagWarmup, record.FlagDrift, record.FlagStep}

// A precisionRule stops once the means of all commands and metrics are known well enough, in the same round.
type precisionRule struct {
	*session
}

func (r precisionRule) isDone(bool) (bool, error) {
	rounds := r.evidence.rounds
	if r.evidence.isSpoilt() || rounds >= r.mostRounds() {
		return true, nil
	}
	// The first round cannot be enough either, but it shows a misspelt metric before more time is spent.
	if rounds > 1 && rounds < minPrecisionRounds {
		return false, nil
	}

	sample, err := r.evidence.sample()
	if err != nil {
		return false, err
	}
	judged, err := r.judged(sample.stats)
	isImprecise := func(stat *record.Stat) bool { return len(stat.Values) < r.runsNeeded(stat) }
	return !slices.ContainsFunc(judged, isImprecise), err
}

// runsNeeded returns the number of values at which a mean is precise enough. It allows for a CV that is higher
// than it seems, since a rule that stops on a narrow interval tends to stop when the CV is too low by chance.
func (r precisionRule) runsNeeded(stat *record.Stat) int {
	n := len(stat.Values)
	if n < 2 || slices.Min(stat.Values) == slices.Max(stat.Values) {
		return minPrecisionRounds
	}

	cv := stats.Std(stat.Values, 1) / math.Abs(stats.Mean(stat.Values))
	return max(minPrecisionRounds, stats.SafeRunsForPrecision(cv, n, r.Precision/100))
}

func (r precisionRule) interval() string { return r.widestInterval() }

func (r precisionRule) conclude(result *Outcome) error {
	if r.evidence.isSpoilt() {
		result.Undecided = r.evidence.unread()
		if len(r.evidence.failed) > 0 {
			failed := phrase.Count(len(r.evidence.failed), "run")
			result.Undecided = append(result.Undecided, failed+" failed, and a mean would cover only the rest")
		}
		return nil
	}

	sample, err := r.evidence.sample()
	if err != nil {
		return err
	}
	graded, err := sample.graded()
	if err != nil {
		return err
	}
	judged, err := r.judged(graded)
	if err != nil {
		return err
	}

	result.Undecided = r.shortfalls(judged)
	r.warnOfUnsteady(judged)
	return nil
}

// shortfalls words all that keeps the stats from showing the precision.
func (r precisionRule) shortfalls(judged []*record.Stat) []string {
	var found []string
	for _, c := range r.commands {
		isOfCommand := func(stat *record.Stat) bool { return stat.Config.Get(commandKey).String() == c.name }
		if !slices.ContainsFunc(judged, isOfCommand) {
			found = append(found, c.name+": there is no metric to judge")
		}
	}

	tolerance := outcome.Tolerance{MaxFailures: r.Judging.MaxFailures, Accepted: dataset.NewPatterns(r.Judging.Accept)}
	labels := labelsOf(judged)
	for i, stat := range judged {
		for _, doubt := range tolerance.Doubts([]*record.Stat{stat}, nil) {
			found = append(found, labels[i]+": "+doubt)
		}

		if needed := r.runsNeeded(stat); len(stat.Values) < needed {
			found = append(found, fmt.Sprintf("%s: %s; %s", labels[i], describeMean(stat), advice(needed)))
		}
	}
	return lists.Distinct(found)
}

func advice(runsNeeded int) string {
	if runsNeeded >= stats.MaxRuns {
		return "no number of runs is likely to reach the precision"
	}
	return fmt.Sprintf("it takes about %d runs to be sure of the precision", runsNeeded)
}

// warnOfUnsteady tells of each mean that moved while it was measured, which no interval allows for.
func (r precisionRule) warnOfUnsteady(judged []*record.Stat) {
	labels := labelsOf(judged)
	for i, stat := range judged {
		for _, flag := range stat.Flags {
			if slices.Contains(unsteadyFlags, flag.Type) {
				r.Say("warning: %s: the mean of %s may not hold at another time: %s",
					labels[i], stat.Metric, flag.Message)
			}
		}
	}
}

// labelsOf names the configuration of each stat, by its command and whatever else sets it apart.
func labelsOf(all []*record.Stat) []string {
	configs := lists.Map(all, func(stat *record.Stat) record.Fields { return stat.Config.Without(commandKey) })
	roles := settings.MergeRoles(all, func(stat *record.Stat) record.Roles { return stat.Roles })
	others := settings.Label(configs, roles)

	labels := make([]string, len(all))
	for i, stat := range all {
		labels[i] = stat.Config.Get(commandKey).String()
		if len(others.Keys) > 0 {
			labels[i] += ": " + others.Names[i]
		}
	}
	return labels
}

// judged returns the stats of the metrics that the user chose, or else of those that are graded.
func (s *session) judged(all []*record.Stat) ([]*record.Stat, error) {
	if len(s.judgedMetrics()) == 0 {
		return lists.Filter(all, func(stat *record.Stat) bool { return !stat.Ungraded }), nil
	}

	patterns := dataset.NewPatterns(s.judgedMetrics())
	chosen := lists.Filter(all, func(stat *record.Stat) bool { return patterns.Matches(stat.Metric) })
	return chosen, patterns.Unused("metric")
}

// widestInterval describes the mean that is known least well, or returns "".
func (s *session) widestInterval() string {
	// Any error that matters is met again by the rule, and is told then.
	sample, _ := s.evidence.sample()
	judged, _ := s.judged(sample.stats)

	judged = lists.Filter(judged, func(stat *record.Stat) bool { return record.Finite(halfWidth(stat)) != nil })
	if len(judged) == 0 {
		return ""
	}
	byWidth := func(a, b *record.Stat) int { return cmp.Compare(halfWidth(a), halfWidth(b)) }
	return describeMean(slices.MaxFunc(judged, byWidth))
}

// describeMean gives a mean and its interval, as in "time is 12.3 ms ± 1.40%".
func describeMean(stat *record.Stat) string {
	text := stat.Metric + " is " + unit.Show(stats.Mean(stat.Values), stat.Unit)
	if width := record.Finite(halfWidth(stat)); width != nil {
		text += " ± " + phrase.Percent(*width)
	}
	return text
}

// halfWidth returns half the interval of a stat's mean, in percent of it. It is not finite if there is none.
func halfWidth(stat *record.Stat) float64 {
	mean := stats.Mean(stat.Values)
	_, high := stats.MeanInterval(mean, stats.Std(stat.Values, 1), len(stat.Values), intervalLevel)
	return 100 * (high - mean) / math.Abs(mean)
}
