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
)

// Findings are what keeps a gate from passing, each as one line for the user.
type Findings struct {
	// Offenders names each metric that is worse beyond the margin.
	Offenders []string
	// Undecided names each thing that the gate cannot decide.
	Undecided []string
}

// Failure words the verdict on a gate that has offenders.
func (f Findings) Failure(margin float64) string {
	return fmt.Sprintf("%s beyond the margin of %g%%", phrase.Count(len(f.Offenders), "regression"), margin)
}

// explain words what keeps the gate from passing.
func explain(diffs []*record.Diff, sides Sides, cases []*caseComparison) Findings {
	found := findingsOf(diffs)

	judgedAny := slices.ContainsFunc(diffs, func(d *record.Diff) bool { return d.Gate != "" })
	if !judgedAny {
		found.Undecided = append(found.Undecided, "there is no metric to judge")
	}
	for _, c := range cases {
		if len(c.skips.oneSide) > 0 {
			found.Undecided = append(found.Undecided, "skipped on one side only: "+outcome.Names(c.skips.oneSide))
		}
	}
	if count := sides.countFailed(); count > 0 {
		found.Undecided = append(found.Undecided, "the input has "+phrase.Count(count, "record")+" of failed runs")
	}

	// One reason usually holds for every metric of a configuration.
	found.Undecided = lists.Distinct(found.Undecided)
	return found
}

// findingsOf words each diff that does not pass. Those of failures must come first.
func findingsOf(diffs []*record.Diff) Findings {
	configs := lists.Map(diffs, func(d *record.Diff) record.Fields { return d.Config })
	roles := settings.MergeRoles(diffs, func(d *record.Diff) record.Roles { return d.Roles })
	labels := settings.Label(configs, roles)

	type caseConfig struct{ caseName, config string }
	failuresTold := map[caseConfig]bool{}

	var found Findings
	for i, d := range diffs {
		// Once failures are an offender, it is no news that they keep the other metrics from passing.
		place := caseConfig{caseName: d.Case.String(), config: labels.Names[i]}
		if failuresTold[place] && d.GateReason != "" {
			continue
		}
		if d.CountsFailures() && d.Gate == record.GateFail {
			failuresTold[place] = true
		}

		// A configuration is worth naming only among others. Failures may be those of all together.
		configName := ""
		if len(labels.Short[i]) > 0 || (len(labels.Keys) > 0 && !d.CountsFailures()) {
			configName = labels.Names[i]
		}
		found.add(d, configName)
	}
	return found
}

// add adds the line about one diff, unless it passes.
func (f *Findings) add(d *record.Diff, configName string) {
	switch {
	case d.GateReason != "" && configName != "":
		f.Undecided = append(f.Undecided, caseName(d)+": "+configName+": "+d.GateReason)
	case d.GateReason != "":
		f.Undecided = append(f.Undecided, caseName(d)+": "+d.GateReason)
	case d.Gate == record.GateFail && d.CountsFailures():
		f.Offenders = append(f.Offenders, describe(d, configName)+" is clearly higher: "+d.Reason)
	case d.Gate == record.GateFail:
		f.Offenders = append(f.Offenders, describe(d, configName)+" is worse beyond the margin")
	case d.Gate == record.GateInconclusive:
		f.Undecided = append(f.Undecided, describe(d, configName)+" "+whyUndecided(d))
	}
}

// countFailed counts the records of runs that failed and were not skipped on purpose.
func (s Sides) countFailed() int {
	count := len(outcome.Failed(s.Strays)) + len(outcome.Failed(s.Base.Failed))
	for _, side := range s.Cases {
		count += len(outcome.Failed(side.Failed))
	}
	return count
}

func caseName(d *record.Diff) string {
	return cmp.Or(d.Case.String(), "no "+d.By)
}

// describe names a diff and its change, as in "new: time of parse +12.0% (+9.10% to +15.0%)".
func describe(d *record.Diff, configName string) string {
	text := caseName(d) + ": " + d.Metric
	if configName != "" {
		text += " of " + configName
	}
	if d.Change != nil {
		text += " " + phrase.Signed(*d.Change)
	}
	if d.ChangeCI != nil {
		text += fmt.Sprintf(" (%s to %s)", phrase.Signed(d.ChangeCI.Low), phrase.Signed(d.ChangeCI.High))
	}
	return text
}

// impracticalRuns is the number of runs on each side from which more runs are no useful advice.
const impracticalRuns = 1000

// whyUndecided ends the sentence about an inconclusive diff with what the user can do about it.
func whyUndecided(d *record.Diff) string {
	switch {
	case d.Verdict == record.Missing:
		return "is missing: " + d.Reason
	case d.Verdict == record.Unsure && (d.BaseN < 2 || d.N < 2):
		return fmt.Sprintf("is undecided: %s; make at least %d on each", d.Reason, minAdvisedRuns)
	case d.Better == "":
		return "may have changed beyond the margin; say which way is better with --higher or --lower"
	case d.RunsNeeded >= impracticalRuns:
		return "lies too near the margin for more runs to decide"
	}
	return fmt.Sprintf("is undecided; about %d runs a side would decide", d.RunsNeeded)
}

// maxNamed is how many differences a note names.
const maxNamed = 20

// notesOf tells each key in which some sides differ once, and what was skipped on both.
func notesOf(cases []*caseComparison) []string {
	var all differences
	var skipped []*record.Run
	for _, c := range cases {
		all = append(all, c.differences...)
		skipped = append(skipped, c.skips.bothSides...)
	}

	var notes []string
	if len(all) > 0 {
		notes = append(notes, "overlooked: the sides also differ in "+all.oneOfEachKey().list(maxNamed))
	}
	if len(skipped) > 0 {
		notes = append(notes, "skipped on purpose, on both sides: "+outcome.Names(skipped))
	}
	return notes
}
