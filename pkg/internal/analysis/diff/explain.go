package diff

import (
	"cmp"
	"fmt"
	"slices"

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

// Explain words what keeps the gate from passing on diffs that were made with
// Options.Gate. failedRecords counts the input's records of failed runs.
func Explain(diffs []*record.Diff, failedRecords int) Findings {
	configs := lists.Map(diffs, func(d *record.Diff) record.Fields { return d.Config })
	roles := settings.MergeRoles(diffs, func(d *record.Diff) record.Roles { return d.Roles })
	labels := settings.Label(configs, roles)

	var found Findings
	for i, d := range diffs {
		// A configuration is worth naming only among others.
		configName := ""
		if len(labels.Keys) > 0 {
			configName = labels.Names[i]
		}

		switch d.Gate {
		case record.GateFail:
			found.Offenders = append(found.Offenders, describe(d, configName)+" is worse beyond the margin")
		case record.GateInconclusive:
			found.Undecided = append(found.Undecided, describe(d, configName)+" "+whyUndecided(d))
		}
	}

	judgedAny := slices.ContainsFunc(diffs, func(d *record.Diff) bool { return d.Gate != "" })
	if !judgedAny {
		found.Undecided = append(found.Undecided, "there is no metric to judge")
	}
	if failedRecords > 0 {
		line := "the input has " + phrase.Count(failedRecords, "record") + " of failed runs"
		found.Undecided = append(found.Undecided, line)
	}
	return found
}

// describe names a diff and its change, as in "new: time of parse +12.0% (+9.10% to +15.0%)".
func describe(d *record.Diff, configName string) string {
	text := cmp.Or(d.Case.String(), "no "+d.By) + ": " + d.Metric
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
	case d.BaseN < 2 || d.N < 2:
		return fmt.Sprintf("is undecided: %s; make at least %d on each", d.Reason, minAdvisedRuns)
	case d.Better == "":
		return "may have changed beyond the margin; say which way is better with --higher or --lower"
	case d.RunsNeeded >= impracticalRuns:
		return "lies too near the margin for more runs to decide"
	}
	return fmt.Sprintf("is undecided; about %d runs a side would decide", d.RunsNeeded)
}
