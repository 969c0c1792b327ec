package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

var verdictHeadings = map[string]string{
	record.Worse: "Regressions", record.Changed: "Changed, for better or worse", record.Better: "Improvements",
	record.Unsure: "Too close or too noisy to call", record.Missing: "On one side only", record.Same: "Unchanged",
}

func diffSection(set *dataset.Set, _ Options) *Section {
	if len(set.Diffs) == 0 {
		return nil
	}
	changes, labels := dataset.Changes(set.Diffs)
	section := &Section{Title: "Comparison", Finding: diffFinding(changes, labels),
		Legend: document.Say("A change is that of the geometric mean, with its 95%% interval. Better and worse are significant at 5%% after correcting p for the number of comparisons. "+
			"Unchanged results are not, and their interval lies within ±%g%%. Any other may hide a change; more runs would tell.", max(0, changes[0].Margin))}
	var flags []record.Flag
	for _, c := range changes {
		// An outlier or failed requests matter where they may have hidden or made a change.
		flags = append(flags, where(c.Flags, func(f record.Flag) bool { return kindOf(f).rank != noisyRank || c.Verdict == record.Unsure })...)
	}
	slices.SortStableFunc(flags, func(a, b record.Flag) int { return strings.Compare(a.Source, b.Source) })
	flags = slices.CompactFunc(flags, func(a, b record.Flag) bool { return a.Source != "" && a.Source == b.Source && a.Type == b.Type })
	for i, same := range lists.Partition(changes, func(c dataset.Change) string { return c.Verdict }) {
		d := &section.Details
		if i == 0 && same[0].Verdict != record.Same {
			d = &section.Summary
		}
		d.Heading(2, cmp.Or(verdictHeadings[same[0].Verdict], same[0].Verdict))
		d.Table(diffTable(same, labels))
	}
	attention(&section.Summary, flagLines(flags))
	geomeans(&section.Details, set.Diffs)
	section.Details.Paragraph(shared("All share", labels.Shared))
	return section
}

func diffFinding(changes []dataset.Change, labels settings.Labels) document.Line {
	var counts []string
	for _, verdict := range dataset.Verdicts {
		if n := len(where(changes, func(c dataset.Change) bool { return c.Verdict == verdict })); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, verdict))
		}
	}
	diffs := each(changes, func(c dataset.Change) *record.Diff { return c.Diff })
	line := document.Say("%s, in %s: %s. ", dataset.Versus(diffs), phrase.Count(len(changes), "comparison"), phrase.List(counts, 6))
	has := func(gate string) bool {
		return slices.ContainsFunc(diffs, func(d *record.Diff) bool { return d.Gate == gate })
	}
	if has(record.GateFail) {
		line = append(line, document.Bold("The gate fails.")...).Then(" ")
	} else if has(record.GateInconclusive) {
		line = append(line, document.Bold("The gate is inconclusive.")...).Then(" ")
	}
	worst := changes[0]
	if worst.Verdict != record.Worse && worst.Gate != record.GateFail {
		if slices.ContainsFunc(diffs, func(d *record.Diff) bool { return d.Verdict != record.Same && d.Verdict != record.Better }) {
			return line.Then("No regression is shown, but not every result rules one out.")
		}
		return line.Then("Nothing is worse.")
	}
	subject := worst.Metric
	if len(labels.Keys) > 0 {
		subject += " of " + labels.Names[worst.Index]
	}
	if line = append(line.Then("The largest regression is "), document.Bold(subject)...); worst.Change != nil {
		line = line.Then(": %s (%s)", phrase.Signed(*worst.Change), changeRange(worst.Diff))
	}
	return line.Then(".")
}

func changeRange(d *record.Diff) string {
	switch {
	case d.ChangeCI == nil:
		return absent
	case d.ChangeCI.Low == d.ChangeCI.High:
		return "constant"
	}
	return phrase.Signed(d.ChangeCI.Low) + " to " + phrase.Signed(d.ChangeCI.High)
}

func pValue(p float64) string {
	if p < 0.001 {
		return "under 0.001"
	}
	return strconv.FormatFloat(p, 'f', 3, 64)
}

func diffTable(same []dataset.Change, labels settings.Labels) *document.Table {
	t, verdict := new(document.Table), same[0].Verdict
	label := func(int) []document.Cell { return nil }
	if len(labels.Keys) > 0 {
		label = labelled(t, labels)
	}
	if t.Text("Metric").Numbers("Base", "Case"); verdict == record.Missing {
		t.Text("Why")
	} else {
		t.Numbers("Change", "95% interval", "p", "Runs")
	}
	if verdict == record.Unsure {
		t.Numbers("Runs to decide")
	}
	gated := slices.ContainsFunc(same, func(c dataset.Change) bool { return c.Gate != "" })
	if gated {
		t.Text("Gate")
	}
	for _, c := range same {
		to := c.Unit
		if c.BaseMean != nil {
			to = unit.ForDisplay(c.Unit, *c.BaseMean)
		}
		quantity := func(x float64) string { return show(x, c.Unit, to) }
		row := append(label(c.Index), document.Cells(c.Metric, optional(c.BaseMean, quantity), optional(c.Mean, quantity))...)
		if verdict == record.Missing {
			row = append(row, document.Cell{Text: c.Reason})
		} else {
			row = append(row, document.Cell{Text: optional(c.Change, phrase.Signed), Tone: verdict, Strong: verdict == record.Worse})
			row = append(row, document.Cells(changeRange(c.Diff), optional(c.PAdjusted, pValue), fmt.Sprintf("%d, %d", c.BaseN, c.N))...)
		}
		if verdict == record.Unsure && c.RunsNeeded > maxAdvisedRuns {
			row = append(row, document.Cell{Text: fmt.Sprintf("over %d", maxAdvisedRuns)})
		} else if verdict == record.Unsure {
			row = append(row, document.Cell{Text: strconv.Itoa(c.RunsNeeded)})
		}
		if gated {
			row = append(row, document.Cell{Text: c.Gate, Strong: c.Gate == record.GateFail})
		}
		t.Add(row...)
	}
	return t
}

func geomeans(d *document.Document, diffs []*record.Diff) {
	t := new(document.Table).Text("Case", "Metric").Numbers("Change", "Configurations")
	for _, same := range lists.Partition(diffs, func(d *record.Diff) [2]string { return [2]string{d.Case.String(), d.Metric} }) {
		if first := same[0]; first.Geomean != nil {
			compared := where(same, func(d *record.Diff) bool { return d.Change != nil })
			t.Add(document.Cells(first.Case.String(), first.Metric, phrase.Signed(*first.Geomean), strconv.Itoa(len(compared)))...)
		}
	}
	if len(t.Rows) > 0 {
		d.Heading(2, "Geometric mean over configurations")
		d.Table(t)
	}
}
