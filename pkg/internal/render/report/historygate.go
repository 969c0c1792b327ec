package report

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// maxGateRows keeps the firm changes in sight below the gate's table.
const maxGateRows = 12

func withGate(all []*dataset.Series, verdict string) []*dataset.Series {
	return lists.Filter(all, func(s *dataset.Series) bool { return s.Gate == verdict })
}

// historyGateFinding gives the gate's result and its cause. It is empty if there was no gate.
func historyGateFinding(set *dataset.Set, all []*dataset.Series) document.Line {
	verdict := set.GateOfHistories()
	if verdict == "" {
		return nil
	}

	line := document.Bold(wording.GateResult(verdict) + ".")
	deciding := withGate(all, verdict)
	switch {
	case len(deciding) == 0:
		return line.Then(" Some results could not be read.")
	case verdict == record.GateFail:
		line = line.Then(" The two newest points are past the limit in %s", listSeries(deciding))
		if check := deciding[0].Check; check != nil {
			line = line.Then(" (%s)", wording.NewestChange(check))
		}
		return line.Then(".")
	case verdict == record.GatePass:
		return line.Then(" %s", describePass(deciding))
	}

	first := lists.Partition(deciding, gateReasonOf)[0]
	return line.ThenApart(gateReasonLine(first))
}

func gateReasonOf(s *dataset.Series) string { return s.GateReason }

func gateReasonLine(same []*dataset.Series) document.Line {
	return document.Say("For %s: %s", listSeries(same), phrase.Sentence(same[0].GateReason))
}

// describePass states the limits, since a pass says nothing of smaller changes.
func describePass(passed []*dataset.Series) string {
	// A level of 0 has no limit in percent.
	hasPercent := func(s *dataset.Series) bool { return s.Check != nil && s.Check.Allowed != nil }
	allowed := lists.Map(lists.Filter(passed, hasPercent), allowedOf)
	if len(allowed) == 0 {
		return "Each newest point is within its limit."
	}

	least, most := phrase.Percent(slices.Min(allowed)), phrase.Percent(slices.Max(allowed))
	if least == most {
		return "No newest point is over " + most + " worse than its level."
	}
	return "Each newest point is within its limit, which is from " + least + " to " + most + " worse than its level."
}

// allowedOf returns how much worse than its reference a series may get, in percent.
func allowedOf(s *dataset.Series) float64 {
	if s.Check == nil || s.Check.Allowed == nil {
		return 0
	}
	return math.Abs(*s.Check.Allowed)
}

// addGateTable shows the values and the limits, those that did not pass first, and then any further reasons.
func addGateTable(doc *document.Document, all []*dataset.Series) {
	// Of those that passed, the widest limits come first, since they hide the most.
	passed := withGate(all, record.GatePass)
	slices.SortStableFunc(passed, func(a, b *dataset.Series) int { return cmp.Compare(allowedOf(b), allowedOf(a)) })

	failed, undecided := withGate(all, record.GateFail), withGate(all, record.GateInconclusive)
	hasCheck := func(s *dataset.Series) bool { return s.Check != nil }
	checked := lists.Filter(slices.Concat(failed, undecided, passed), hasCheck)

	// The finding has told the first reason, unless it tells of a failure.
	reasons := lists.Map(lists.Partition(undecided, gateReasonOf), gateReasonLine)
	if len(failed) == 0 && len(reasons) > 0 {
		reasons = reasons[1:]
	}
	if len(checked)+len(reasons) == 0 {
		return
	}

	doc.Heading(2, "The newest points")
	if len(checked) > 0 {
		doc.FitTableByLabels(gateTable(checked[:min(len(checked), maxGateRows)]))
	}
	if rest := len(checked) - maxGateRows; rest > 0 {
		doc.Paragraph(document.Say("… and %d more series; `bx-render csv` holds them all.", rest))
	}
	doc.List(capped(reasons, maxConcerns))
}

func gateTable(checked []*dataset.Series) *document.Table {
	table := new(document.Table).Labels("series").Text("unit")
	table.Numbers("level", "limit", "allowed", "previous", "newest").Text("gate")

	tones := map[string]string{record.GateFail: record.Worse, record.GateInconclusive: record.Unsure}
	for _, s := range checked {
		check := s.Check

		// Each value stands next to the limit here, so that it gets the digits to be told from that.
		neighbours := []float64{check.Reference, check.Limit, check.Previous, check.Limit, check.Newest}
		own := exactScale("", s.Unit, neighbours)
		row := document.Cells(
			s.Name,
			own.unit(),
			own.number(check.Reference),
			own.number(check.Limit),
			optional(check.Allowed, phrase.Signed),
			own.number(check.Previous),
			own.number(check.Newest),
		)
		table.Add(append(row, document.Cell{Text: s.Gate, Strong: s.Gate == record.GateFail, Tone: tones[s.Gate]})...)
	}
	return table
}
