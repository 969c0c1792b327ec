package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// finding says what was compared, how the gate stands, and whether anything got worse.
func (v *diffView) finding() document.Line {
	answer := sentences(v.gateLine(), v.worstLine(), v.bestLine())
	return sentences(v.opening(), v.oneSidedLine(), v.geomeanLine()).ThenApart(answer).ThenApart(trustLine(v.all))
}

// opening names the sides, and counts the configurations and their runs.
func (v *diffView) opening() document.Line {
	first := v.all[0]
	other := v.sides.inSentence(first.Case)
	if v.severalCases {
		other = "Each " + v.sides.heading()
	}
	line := document.Say("%s against %s", other, v.sides.of(first.Base))
	if len(v.compared) == 0 {
		return sentences(line.Then(": the sides have no result in common."), v.unmatchedLine())
	}

	if v.configs.count() > 1 {
		line = line.Then(", in %s", phrase.Count(v.configs.count(), "configuration"))
	}
	line = line.Then(", with %s a side.", runsOfSides(v.compared))
	if v.allUntested {
		line = line.Then(" Every change is therefore untested.")
	}
	return line
}

// runsOfSides gives "one run" or "3–5 runs".
func runsOfSides(diffs []*record.Diff) string {
	var counts []int
	for _, diff := range diffs {
		counts = append(counts, diff.BaseN, diff.N)
	}

	counts = lists.Filter(counts, func(count int) bool { return count > 0 })
	if len(counts) == 0 || slices.Max(counts) == 1 {
		return "one run"
	}
	return wording.Span(counts) + " runs"
}

// oneSidedLine is empty if nothing is missing, or everything.
func (v *diffView) oneSidedLine() document.Line {
	if len(v.missing) == 0 || len(v.compared) == 0 {
		return nil
	}

	strangers := len(v.strangers())
	if strangers > 0 {
		return document.Say("%s %s no configuration in common with the base.",
			phrase.Count(strangers, "case"), phrase.Verb(strangers, "has", "have"))
	}
	if v.severalCases {
		return document.Say("Some results are on one side only.")
	}

	count := len(dataset.ByConfig(v.missing))
	return document.Say("%s %s results on one side only.",
		phrase.Count(count, "configuration"), phrase.Verb(count, "has", "have"))
}

// gateLine gives a gate's result and its cause. It is empty if there is no gate.
func (v *diffView) gateLine() document.Line {
	gated := lists.Filter(v.all, func(diff *record.Diff) bool { return diff.Gate != "" })
	failing := lists.Filter(gated, failsGate)
	undecided := lists.Filter(gated, isUndecided)

	switch {
	case len(gated) == 0:
		return nil
	case len(failing) > 0 && !slices.ContainsFunc(v.compared, failsGate):
		return document.Bold("The gate fails.")
	case len(failing) > 0:
		return document.Bold("The gate fails").Then(": %s.", marginClause(lists.Filter(v.compared, failsGate)))
	case len(undecided) > 0:
		return document.Bold("The gate is inconclusive").Then(": %s", phrase.Sentence(v.whyUndecided(undecided)))
	case v.lostResults:
		return document.Bold("The gate is inconclusive").Then(": some of the input failed or could not be read.")
	}
	// A selection may have left out the diffs that failed, so this speaks only of those that are shown.
	return document.Bold("All of these pass the gate").Then(", whose margin is %g%%.", gated[0].Margin)
}

func failsGate(diff *record.Diff) bool { return diff.Gate == record.GateFail }

func isUndecided(diff *record.Diff) bool { return diff.Gate == record.GateInconclusive }

func marginClause(failing []*record.Diff) string {
	count := len(dataset.WithoutRestating(failing))
	results := phrase.Count(count, "result")
	margin := failing[0].Margin
	if margin < 0 {
		verb := phrase.Verb(count, "does", "do")
		return fmt.Sprintf("%s %s not gain the %g%% that it demands", results, verb, -margin)
	}
	return fmt.Sprintf("%s %s worse by more than the margin of %g%%", results, phrase.Verb(count, "is", "are"), margin)
}

// whyUndecided gives the gravest cause that keeps the gate from deciding.
func (v *diffView) whyUndecided(undecided []*record.Diff) string {
	withReason := slices.IndexFunc(undecided, func(diff *record.Diff) bool { return diff.GateReason != "" })
	switch {
	case withReason >= 0:
		return undecided[withReason].GateReason
	case slices.ContainsFunc(v.missing, isUndecided):
		return "it cannot judge what is on one side only"
	case slices.ContainsFunc(undecided, dataset.IsUntested):
		return "a side has only one run, and it needs about three on each"
	}

	diff := undecided[0]
	if diff.Better == "" {
		return "it is unknown which way " + diff.Metric + " is better; give `--higher` or `--lower`"
	}
	return fmt.Sprintf("the runs cannot tell whether %s is within the margin of %g%%", v.subject(diff), diff.Margin)
}

// regressions returns what is worse or fails the gate: first what fails, and then the largest.
func (v *diffView) regressions() []*record.Diff {
	worse := lists.Filter(v.compared, func(diff *record.Diff) bool {
		return diff.Verdict == record.Worse || failsGate(diff)
	})
	worse = largestFirst(dataset.WithoutRestating(worse))
	passing := lists.Filter(worse, func(diff *record.Diff) bool { return !failsGate(diff) })
	return append(lists.Filter(worse, failsGate), passing...)
}

// untestedLosses returns the untested changes for the worse that exceed the margin, the largest first.
func (v *diffView) untestedLosses() []*record.Diff {
	return v.untestedChanges(func(diff *record.Diff) bool { return dataset.Loss(diff) > 0 })
}

func (v *diffView) untestedChanges(keep func(*record.Diff) bool) []*record.Diff {
	found := lists.Filter(v.compared, func(diff *record.Diff) bool {
		isLarge := diff.Change == nil || math.Abs(*diff.Change) > diff.Margin
		return dataset.IsUntested(diff) && isLarge && keep(diff)
	})
	return largestFirst(dataset.WithoutRestating(found))
}

// largestFirst returns diffs in the order of the size of their change.
func largestFirst(diffs []*record.Diff) []*record.Diff {
	sizes := lists.Map(diffs, func(diff *record.Diff) float64 { return math.Abs(dataset.LogChange(diff)) })
	order := lists.Indexes(diffs)
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(sizes[b], sizes[a]), a-b) })
	return lists.Map(order, func(i int) *record.Diff { return diffs[i] })
}

// worstLine names the gravest change, or says that there is none.
func (v *diffView) worstLine() document.Line {
	regressions := v.regressions()
	losses := v.untestedLosses()

	switch {
	case len(v.failures) > 0:
		return v.failureLine(v.failures[0])
	case len(regressions) == 1:
		return v.changeLine("The one regression is", regressions[0])
	case len(regressions) > 1:
		return v.changeLine(fmt.Sprintf("The largest of %d regressions is", len(regressions)), regressions[0])
	case len(losses) > 0 && v.allUntested:
		return v.changeLine("The largest change for the worse is", losses[0])
	case len(losses) > 0:
		return v.changeLine("No regression is shown, but the largest untested change for the worse is", losses[0])
	case len(v.compared) == 0:
		return nil
	case v.allUntested:
		return v.undirectedLine()
	case v.passesWhole() && slices.ContainsFunc(v.compared, mayHideRegression):
		return document.Say("Nothing is worse by more than that.")
	case v.lostResults || slices.ContainsFunc(v.compared, mayHideRegression):
		return document.Say("No regression is shown, but not every result rules one out.")
	case len(v.missing) > 0:
		return document.Say("Nothing that both sides have is worse.")
	}
	return document.Say("Nothing is worse.")
}

// passesWhole reports whether a gate judged every result, and all passed.
func (v *diffView) passesWhole() bool {
	didNotPass := func(diff *record.Diff) bool { return diff.Gate != record.GatePass }
	return !v.lostResults && len(v.missing) == 0 && !slices.ContainsFunc(v.compared, didNotPass)
}

// undirectedLine is for untested changes of which none is known to be much for the worse.
func (v *diffView) undirectedLine() document.Line {
	undirected := v.untestedChanges(func(diff *record.Diff) bool {
		return diff.Better == "" && dataset.LogChange(diff) != 0
	})
	if len(undirected) > 0 {
		return v.changeLine("The largest that may be for the worse is", undirected[0])
	}
	return document.Say("None is for the worse by more than %g%%.", max(0, v.all[0].Margin))
}

// bestLine names the largest gain. It is empty if there is none, or if failures may account for it.
func (v *diffView) bestLine() document.Line {
	if len(v.failures) > 0 {
		return nil
	}

	if v.allUntested {
		gains := v.untestedChanges(func(diff *record.Diff) bool { return dataset.Loss(diff) < 0 })
		if len(gains) == 0 {
			return nil
		}
		return v.changeLine("The largest for the better is", gains[0])
	}

	better := lists.Filter(v.compared, func(diff *record.Diff) bool { return diff.Verdict == record.Better })
	better = largestFirst(dataset.WithoutRestating(better))
	switch len(better) {
	case 0:
		return nil
	case 1:
		return v.changeLine("The one improvement is", better[0])
	}
	return v.changeLine(fmt.Sprintf("The largest of %d improvements is", len(better)), better[0])
}

// geomeanLine gives the overall change of the first metric, unless there are too many cases for a sentence.
func (v *diffView) geomeanLine() document.Line {
	if len(v.metrics) == 0 {
		return nil
	}

	var changes []string
	for _, same := range dataset.ByCase(v.metrics[0]) {
		change := dataset.GeomeanChange(same)
		switch {
		case change == nil:
		case v.severalCases:
			changes = append(changes, phrase.Signed(*change)+" with "+v.sides.of(same[0].Case))
		default:
			changes = append(changes, phrase.Signed(*change))
		}
	}

	if len(changes) == 0 || len(changes) > maxNamesListed {
		return nil
	}
	return document.Say("The geometric mean of %s changes by %s.",
		v.metrics[0][0].Metric, phrase.List(changes, len(changes)))
}

func mayHideRegression(diff *record.Diff) bool {
	isDecided := diff.Verdict == record.Same || diff.Verdict == record.Better
	return !isDecided || dataset.HasFlag(diff.Flags, record.FlagIncomplete) || diff.GateReason != ""
}

func (v *diffView) failureLine(diff *record.Diff) document.Line {
	line := document.Bold("More of the work fails")
	if name := v.configs.of(diff); name != "" {
		line = line.Then(" in %s", name)
	}
	if v.severalCases {
		line = line.Then(" with %s", v.sides.inSentence(diff.Case))
	}
	return line.Then(": %s. The other metrics cover only what succeeded.", diff.Reason)
}

// manyTimes is the ratio from which a change is easier to grasp as a multiple.
const manyTimes = 3

// changeLine ends a sentence with a diff and its change.
func (v *diffView) changeLine(lead string, diff *record.Diff) document.Line {
	line := thenBold(document.Say("%s", lead), v.subject(diff))
	if diff.Change == nil {
		values := newDiffValues([]*record.Diff{diff})
		return line.Then(": from %s to %s.", values.quantity(*diff.BaseMean), values.quantity(*diff.Mean))
	}

	line = line.Then(": %s", phrase.Signed(*diff.Change))
	ratio := 1 + *diff.Change/100
	if ratio >= manyTimes && *diff.BaseMean > 0 {
		line = line.Then(", or %s times as high", phrase.Number(ratio))
	}
	return line.Then(".")
}
