package cv

import (
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/limit"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Gate holds CVs, or means, to limits.
type Gate struct {
	// MaxCV is in percent.
	MaxCV float64
	// Limits are those on the means.
	Limits limit.List
	// Certain judges by the 95% interval: all of it must lie on one side of the limit.
	Certain bool
	// Ungraded includes the metrics that stay out of the overall grade.
	Ungraded bool
	// MaxFailures is the percentage of a configuration's requests that may fail before its metrics are no evidence.
	MaxFailures float64
	// Accept are patterns of the config keys that are settings, though they look like the status of a failed run.
	Accept []string
}

// Findings are what keeps a gate from passing, each as one line for the user.
type Findings struct {
	// Offenders names each metric that is over the limit.
	Offenders []string
	// Undecided names each thing that cannot be judged.
	Undecided []string
	// Notes tell what was skipped on purpose, which does not keep the gate from passing.
	Notes []string
}

// Judge judges the CVs. leftOut are the runs that are in none of them. Any of those
// that failed keeps the gate from passing, since the runs that are left may flatter the rest.
func (g Gate) Judge(stats []*record.Stat, leftOut []*record.Run) Findings {
	byConfig, names := nameConfigs(stats)
	failedRuns := settings.NewIndex(outcome.Failed(leftOut))
	tolerance := g.tolerance()

	var found Findings
	for i, same := range byConfig {
		g.judgeConfig(&found, names[i], same)
		for _, doubt := range tolerance.Doubts(same, failedRuns.Of(same[0].Config)) {
			found.Undecided = append(found.Undecided, names[i]+": "+doubt)
		}
	}

	found.addLeftOut(byConfig, leftOut)
	return found
}

// addLeftOut ends the findings with what the runs outside the stats, or the lack of any stat, mean for a gate.
func (f *Findings) addLeftOut(byConfig [][]*record.Stat, leftOut []*record.Run) {
	skipped := outcome.Skipped(leftOut)
	if len(skipped) > 0 {
		f.Notes = []string{"skipped on purpose: " + outcome.Names(skipped)}
	}

	notSkipped := lists.Filter(leftOut, func(run *record.Run) bool { return !run.Skipped })
	for _, run := range settings.Uncovered(notSkipped, lists.Map(byConfig, firstConfig)) {
		line := fmt.Sprintf("%s: nothing to judge: no run of its configuration succeeded (%s)", run.Source, run.Reason)
		f.Undecided = append(f.Undecided, line)
	}
	if len(byConfig) == 0 && len(f.Undecided) == 0 {
		f.Undecided = []string{"nothing to judge: the input has no runs"}
	}

	// The failed records of one file all give the same line, and so does a flag on every metric.
	f.Undecided = lists.Distinct(f.Undecided)
}

// Join returns the findings of two checks of the same stats, with what both found told once.
func (f Findings) Join(other Findings) Findings {
	return Findings{
		Offenders: slices.Concat(f.Offenders, other.Offenders),
		Undecided: lists.Distinct(slices.Concat(f.Undecided, other.Undecided)),
		Notes:     lists.Distinct(slices.Concat(f.Notes, other.Notes)),
	}
}

// nameConfigs parts the stats by their configuration, and names each part.
func nameConfigs(stats []*record.Stat) (byConfig [][]*record.Stat, names []string) {
	byConfig = lists.Partition(stats, func(s *record.Stat) string { return settings.Key(s.Config) })
	roles := settings.MergeRoles(stats, func(s *record.Stat) record.Roles { return s.Roles })
	return byConfig, settings.Label(lists.Map(byConfig, firstConfig), roles).Names
}

func firstConfig(stats []*record.Stat) record.Fields {
	return stats[0].Config
}

// judgeConfig judges the stats of one configuration, of which at least one must have a CV or be exact.
func (g Gate) judgeConfig(found *Findings, name string, stats []*record.Stat) {
	judgedAny := false
	reason := "it has no graded metric"
	var tooFewRuns []string
	for _, s := range stats {
		switch {
		case s.Ungraded && !g.Ungraded:
		case s.CV != nil:
			judgedAny = true
			g.judgeCV(found, name, s)
		case s.Exact && s.N > 0:
			judgedAny = true
		case s.N < 2:
			reason = s.Reason
			tooFewRuns = append(tooFewRuns, fmt.Sprintf("%s: %s cannot be judged: %s", name, s.Metric, s.Reason))
		default:
			// A count of allocations that is always 0 has no CV, and need have none.
			reason = s.Reason
		}
	}

	if judgedAny {
		found.Undecided = append(found.Undecided, tooFewRuns...)
	} else {
		found.Undecided = append(found.Undecided, name+": nothing to judge: "+reason)
	}
}

// judgeCV judges one stat that has a CV.
func (g Gate) judgeCV(found *Findings, name string, s *record.Stat) {
	line := fmt.Sprintf("%s: %s has a CV of %s", name, s.Metric, phrase.Percent(*s.CV))
	if !g.Certain {
		if *s.CV > g.MaxCV {
			found.Offenders = append(found.Offenders, line)
		}
		return
	}

	line += " (" + Range(s.CVCI) + ")"
	switch {
	case s.CVCI.Low > g.MaxCV:
		found.Offenders = append(found.Offenders, line)
	case s.CVCI.High > g.MaxCV:
		line += ", which may lie on either side of the limit; more runs would tell"
		found.Undecided = append(found.Undecided, line)
	case s.Unreliable:
		line += ", but an outlier or its size makes that interval unreliable"
		found.Undecided = append(found.Undecided, line)
	}
}

// Failure words the verdict on a gate that has offenders.
func (g Gate) Failure(found Findings) string {
	if len(found.Offenders) == 1 {
		return fmt.Sprintf("1 CV is over the limit of %g%%", g.MaxCV)
	}
	return fmt.Sprintf("%d CVs are over the limit of %g%%", len(found.Offenders), g.MaxCV)
}
