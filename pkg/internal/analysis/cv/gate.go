package cv

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Gate holds CVs to a limit.
type Gate struct {
	// MaxCV is in percent.
	MaxCV float64
	// Certain judges by the 95% interval: all of it must lie on one side of the limit.
	Certain bool
	// Ungraded includes the metrics that stay out of the overall grade.
	Ungraded bool
}

// Findings are what keeps a gate from passing, each as one line for the user.
type Findings struct {
	// Offenders names each metric that is over the limit.
	Offenders []string
	// Undecided names each thing that cannot be judged.
	Undecided []string
}

// Judge judges the stats. failed are the runs that were left out of them; a
// configuration of which no run succeeded keeps the gate from passing.
func (g Gate) Judge(stats []*record.Stat, failed []*record.Run) Findings {
	byConfig := lists.Partition(stats, func(s *record.Stat) string { return settings.Key(s.Config) })
	configs := lists.Map(byConfig, func(same []*record.Stat) record.Fields { return same[0].Config })
	roles := settings.MergeRoles(stats, func(s *record.Stat) record.Roles { return s.Roles })
	names := settings.Label(configs, roles).Names

	var found Findings
	for i, same := range byConfig {
		g.judgeConfig(&found, names[i], same)
	}
	for _, run := range settings.Uncovered(failed, configs) {
		line := fmt.Sprintf("%s: nothing to judge: no run of its configuration succeeded (%s)", run.Source, run.Reason)
		found.Undecided = append(found.Undecided, line)
	}
	if len(stats) == 0 && len(found.Undecided) == 0 {
		found.Undecided = []string{"nothing to judge: the input has no runs"}
	}

	// The failed records of one file all give the same line.
	found.Undecided = slices.Compact(found.Undecided)
	return found
}

// judgeConfig judges the stats of one configuration, of which at least one must have a CV.
func (g Gate) judgeConfig(found *Findings, name string, stats []*record.Stat) {
	judgedAny := false
	reason := "it has no graded metric"
	for _, s := range stats {
		if s.Ungraded && !g.Ungraded {
			continue
		}
		if s.CV == nil {
			reason = s.Reason
			continue
		}
		judgedAny = true
		g.judgeCV(found, name, s)
	}

	if !judgedAny {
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

// Range words an interval of percentages.
func Range(interval *record.Interval) string {
	low := phrase.Percent(interval.Low)
	if math.IsInf(interval.High, 0) {
		return low + " or more"
	}
	return low + " to " + phrase.Percent(interval.High)
}
