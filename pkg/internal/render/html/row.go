package html

import (
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// A row is one stat in the dashboard.
type row struct {
	// Config is an index into the dashboard's Configs.
	Config int    `json:"config"`
	Metric string `json:"metric"`
	Better string `json:"better,omitempty"`
	N      int    `json:"n"`

	// Mean and Std are in Unit.
	Unit string   `json:"unit"`
	Mean *float64 `json:"mean"`
	Std  *float64 `json:"std"`
	// Shown is the mean as text, rounded and in ShownUnit.
	Shown     string `json:"shown"`
	ShownUnit string `json:"shownUnit"`

	CV *float64 `json:"cv"`
	// Interval is where the true CV may lie, as text.
	Interval string `json:"interval,omitempty"`
	Grade    string `json:"grade"`
	Ungraded bool   `json:"ungraded,omitempty"`
	// Descriptive keeps the row out of the grades and the averages. See [dataset.IsDescriptive].
	Descriptive bool `json:"descriptive,omitempty"`

	// Flags holds the types of the flags.
	Flags []string `json:"flags,omitempty"`
	// Notes and Files are indexes into the dashboard's Texts. Files are those of all runs, listed or not.
	Notes []int `json:"notes,omitempty"`
	Files []int `json:"files,omitempty"`
	Runs  []run `json:"runs,omitempty"`
}

// noNumber stands for a number that is missing.
const noNumber = "–"

// groupingFlags tell how runs were grouped, and cast no doubt on one row more than on another.
var groupingFlags = []string{record.FlagInferred, record.FlagSplit}

func (d *dashboard) newRow(configIndex int, stat *record.Stat) row {
	r := row{
		Config:      configIndex,
		Metric:      stat.Metric,
		Better:      stat.Better,
		N:           stat.N,
		Unit:        stat.Unit,
		Mean:        stat.Mean,
		Std:         stat.Std,
		Shown:       noNumber,
		ShownUnit:   stat.Unit,
		CV:          stat.CV,
		Grade:       stat.Grade,
		Ungraded:    stat.Ungraded,
		Descriptive: dataset.IsDescriptive(stat),
		Flags:       flagTypes(stat),
	}

	if stat.Mean != nil {
		r.ShownUnit = unit.ForDisplay(stat.Unit, *stat.Mean)
		r.Shown = unit.Format(*stat.Mean, stat.Unit, r.ShownUnit)
	}
	if plausible := cv.Plausible(stat); plausible != nil {
		r.Interval = cv.Range(plausible)
	}
	d.addUnit(r.Unit)
	d.addUnit(r.ShownUnit)

	files := lists.Map(stat.Runs, func(ref record.RunRef) int { return d.textIndex(ref.Source) })
	r.Files = lists.Distinct(files)
	r.Notes = lists.Map(notesOn(stat, r.ShownUnit), d.textIndex)
	r.Runs = d.listRuns(stat, r.ShownUnit)
	return r
}

func flagTypes(stat *record.Stat) []string {
	types := lists.Map(stat.Flags, func(flag record.Flag) string { return flag.Type })
	doubts := lists.Filter(types, func(name string) bool { return !slices.Contains(groupingFlags, name) })
	return lists.Distinct(doubts)
}

// notesOn returns the doubts about a stat, and the values that were left out of it.
func notesOn(stat *record.Stat, shownUnit string) []string {
	var notes []string

	// Nobody expects a CV of a single run.
	if stat.Reason != "" && stat.N != 1 {
		notes = append(notes, "No CV: "+stat.Reason)
	}
	for _, flag := range stat.Flags {
		notes = append(notes, flag.Type+": "+flag.Message)
	}
	for _, dropped := range stat.Dropped {
		note := fmt.Sprintf("Left out by %s: %s", dropped.Reason, runValue(dropped.Value, stat.Unit, shownUnit))
		if dropped.Source != "" {
			note += " in " + dropped.Source
		}
		notes = append(notes, note)
	}
	return notes
}
