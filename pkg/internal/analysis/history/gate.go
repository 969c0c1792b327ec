package history

import (
	"cmp"
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// The gate holds the two newest points of each series to a limit:
//
//   - It fails if both are past the limit.
//   - It is inconclusive if only the newest is, since one point cannot tell a spike from a step.
//   - It passes if the newest is within the limit, and doubts.go finds no reason to distrust that.

// Findings are what a gate has to say, each in a line.
type Findings struct {
	// Offenders has a line for each series that failed, and Undecided for each reason why some could not be judged.
	Offenders, Undecided []string
	// Limits tells what the series that passed were held to, since a pass says nothing of smaller changes.
	Limits []string
}

// Failure sums up a gate that failed.
func (f Findings) Failure() string {
	return fmt.Sprintf("the two newest points are past the limit in %d series", len(f.Offenders))
}

// A judge holds the user's choices for a gate.
type judge struct {
	*Options
	excepted, accepted *dataset.Patterns
}

// gate gives each series its verdict.
func gate(all []*series, options *Options) (Findings, error) {
	j := judge{
		Options:  options,
		excepted: dataset.NewPatterns(options.Except),
		accepted: dataset.NewPatterns(options.Accept),
	}

	judged := lists.Filter(all, j.judges)
	failures := j.recentFailures(all, judged)
	for _, s := range judged {
		s.Gate, s.GateReason = j.verdict(s, failures[s])
	}
	return findingsOf(judged), j.excepted.Unused("value for --except")
}

// judges reports whether a series is the gate's business. An ungraded metric without a direction, such as a count of
// requests, describes the work and is no result. It is judged only if the user chose the metrics.
func (j judge) judges(s *series) bool {
	describesWork := s.Ungraded && s.Better == "" && len(j.Metrics) == 0
	return !j.isExcepted(s.Config) && !describesWork
}

func (j judge) isExcepted(config record.Fields) bool {
	// Every value is tried, so that a pattern which matches none can be told of.
	matches := lists.Map(config, func(field record.Entry[record.Value]) bool {
		return j.excepted.Matches(field.Value.String())
	})
	return slices.Contains(matches, true)
}

// verdict judges one series, and sets its check. failure tells of a recent failed run of it, if there is one.
func (j judge) verdict(s *series, failure string) (verdict, reason string) {
	values, isRerun := s.valuesToJudge()
	if obstacle := j.obstacle(s, len(values)); obstacle != "" {
		return record.GateInconclusive, cmp.Or(failure, obstacle)
	}

	s.Check = checkOf(values, s.Better, j.Margin)
	s.Check.Rerun = isRerun
	newestIsPast := isPast(s.Check.Newest, s.Check, s.Better)
	previousIsPast := isPast(s.Check.Previous, s.Check, s.Better)

	// Failed work flatters the values, if anything. So it keeps them from passing, but not from failing.
	doubt := cmp.Or(failure, j.doubt(s))
	switch {
	case newestIsPast && previousIsPast:
		return record.GateFail, "the two newest points are past the limit"
	case doubt != "":
		return record.GateInconclusive, doubt
	case newestIsPast:
		return record.GateInconclusive, "only the newest point is past the limit; run it again as a separate job"
	}
	return record.GatePass, ""
}

// valuesToJudge returns the values of the points. If the newest was run again, its last job is a value of its own.
// That shows as twice the usual number of runs, of which the last have a later time or another file.
func (s *series) valuesToJudge() (values []float64, isRerun bool) {
	values = s.values()
	if len(values) < 2 {
		return values, false
	}

	earlier := last(s.Points[:len(values)-1], referenceWindow)
	usual := int(stats.Median(lists.Map(earlier, func(p record.HistoryPoint) float64 { return float64(p.N) })))

	runs := s.atPoint[len(values)-1]
	split := len(runs) - usual
	if split < usual || compareSamples(runs[split-1], runs[split]) == 0 {
		return values, false
	}

	// After two jobs, one more that is lucky must not outweigh them.
	newest := runs[split:]
	if split >= 2*usual {
		newest = runs
	}
	return append(values[:len(values)-1], medianOf(runs[:split]), medianOf(newest)), true
}

func findingsOf(judged []*series) Findings {
	if len(judged) == 0 {
		return Findings{Undecided: []string{"there is no series to judge"}}
	}

	having := func(verdict string) []*series {
		return lists.Filter(judged, func(s *series) bool { return s.Gate == verdict })
	}
	findings := Findings{
		Offenders: lists.Map(having(record.GateFail), (*series).explain),
		Limits:    describeLimits(having(record.GatePass)),
	}

	// A cause is told once, however many series it touches. Values past a limit are each a cause of their own.
	alike := lists.Partition(having(record.GateInconclusive), func(s *series) string {
		if s.Check != nil && isPast(s.Check.Newest, s.Check, s.Better) {
			return s.explain()
		}
		return s.GateReason
	})
	for _, same := range alike {
		line := same[0].explain()
		if len(same) > 1 {
			line = fmt.Sprintf("%d series, such as %s: %s", len(same), same[0].describe(), same[0].GateReason)
		}
		findings.Undecided = append(findings.Undecided, line)
	}
	return findings
}

// explain says why a series did not pass.
func (s *series) explain() string {
	if s.Check == nil {
		return s.describe() + ": " + s.GateReason
	}
	return s.describe() + ": " + s.describeCheck() + ": " + s.GateReason
}

// describeCheck words the values and their limit, as in "108 ms and then 115 ms at commit 3f2a9c1, against …".
func (s *series) describeCheck() string {
	limit := unit.Show(s.Check.Limit, s.Unit)
	if s.Check.Allowed != nil {
		limit += " (" + phrase.Signed(*s.Check.Allowed) + ")"
	}
	return fmt.Sprintf("%s and then %s at %s %s, against a limit of %s",
		unit.Show(s.Check.Previous, s.Unit), unit.Show(s.Check.Newest, s.Unit),
		s.By, dataset.PointName(s.Points[len(s.Points)-1].At), limit)
}

// describeLimits gives the limit of each series that passed. Of many, it gives the widest, which hide the most.
func describeLimits(passed []*series) []string {
	const maxLimitsTold = 5

	width := func(s *series) float64 {
		if s.Check.Allowed == nil {
			return 0
		}
		return max(*s.Check.Allowed, -*s.Check.Allowed)
	}
	slices.SortStableFunc(passed, func(a, b *series) int { return cmp.Compare(width(b), width(a)) })

	lines := lists.Map(passed[:min(len(passed), maxLimitsTold)], func(s *series) string {
		return "passed: " + s.describe() + ": " + s.describeCheck()
	})
	if rest := len(passed) - len(lines); rest > 0 {
		lines = append(lines, fmt.Sprintf("passed: %d more series, whose limits are no wider", rest))
	}
	return lines
}
