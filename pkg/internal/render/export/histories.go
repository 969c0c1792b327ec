package export

import (
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/record"
)

// addHistory adds a row for each point. A change is on the row of its first point, and what is true of the whole
// series is on the last row.
func (s *sheet) addHistory(history *record.History) {
	series := dataset.Series{History: history}
	levels := series.Levels()
	changes := map[int]record.Change{}
	for _, change := range history.Changes {
		changes[change.Index] = change
	}

	// A history without points still gets a row, which says why.
	var r *row
	if len(history.Points) == 0 {
		r = s.addHistoryRow(history)
	}

	for i, point := range history.Points {
		r = s.addHistoryRow(history)
		r.count("index", i)
		r.text("at", point.At.String())
		r.text("time", point.Time)
		r.count("n", point.N)
		r.number("value", point.Value)

		for len(levels) > 0 && i >= levels[0].End {
			levels = levels[1:]
		}
		r.blank("level", "before", "percent", "firm", "verdict")
		if len(levels) > 0 {
			r.number("level", levels[0].Value)
		}
		if change, starts := changes[i]; starts {
			r.number("before", change.Before)
			r.optional("percent", change.Percent)
			r.text("firm", strconv.FormatBool(change.Firm))
			r.text("verdict", change.Verdict)
		}
	}
	r.historySummary(history)
}

func (s *sheet) addHistoryRow(history *record.History) *row {
	r := s.addRow(history.Kind(), history.Config)
	r.text("metric", history.Metric)
	r.text("unit", history.Unit)
	r.text("by", history.By)
	return r
}

func (r *row) historySummary(history *record.History) {
	r.optional("noise", history.Noise)
	r.text("reason", history.Reason)
	if history.Gate != "" {
		r.text("gate", history.Gate)
		r.text("gate_reason", history.GateReason)
	}
	if history.Check != nil {
		r.number("limit", history.Check.Limit)
	}
	r.flags(history.Flags)
}
