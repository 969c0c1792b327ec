package html

import (
	"slices"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A dashboard is the data of the page's script, which gets it as JSON.
// Rows refer to configurations and files by index, which keeps a large page small.
type dashboard struct {
	// Keys are the keys of all configurations.
	Keys []string `json:"keys"`
	// Varying holds the indexes of the keys that have more than one value.
	Varying []int `json:"varying"`
	// Values holds, for each key, its different values in order.
	Values [][]string `json:"values"`
	// Configs holds, for each configuration and key, an index into that key's Values.
	Configs [][]int `json:"configs"`
	// Sources are the files of all runs.
	Sources []string `json:"sources"`
	// Limits are the CVs that part the grades.
	Limits []float64 `json:"limits"`
	Rows   []row     `json:"rows"`

	// The template writes these as the headline counts, which the script replaces when a filter is set.
	Grades    []string       `json:"-"`
	Counts    map[string]int `json:"-"`
	AverageCV string         `json:"-"`

	// sourceIndexes finds a file in Sources.
	sourceIndexes map[string]int
}

// A row is one stat in the dashboard's table.
type row struct {
	// Config is an index into the dashboard's Configs.
	Config int      `json:"config"`
	Metric string   `json:"metric"`
	Unit   string   `json:"unit"`
	N      int      `json:"n"`
	Mean   *float64 `json:"mean"`
	// Shown is the mean as text, rounded and in a unit that suits it.
	Shown string   `json:"shown"`
	Std   *float64 `json:"std"`
	CV    *float64 `json:"cv"`
	// Interval is the CV's, as text.
	Interval string   `json:"interval,omitempty"`
	Grade    string   `json:"grade"`
	Ungraded bool     `json:"ungraded,omitempty"`
	Notes    []string `json:"notes,omitempty"`
	// Values and Sources hold the value of each run, and the index of its file in the dashboard's Sources.
	Values  record.Series `json:"values"`
	Sources []int         `json:"sources,omitempty"`
}

// maxRunsKept bounds the single runs that a row lists.
const maxRunsKept = 200

// noNumber stands for a number that is missing.
const noNumber = "–"

func newDashboard(points []*dataset.Point, limits []float64) *dashboard {
	configs := lists.Map(points, func(p *dataset.Point) record.Fields { return p.Config })
	d := &dashboard{
		Keys:          settings.Keys(configs),
		Configs:       make([][]int, len(points)),
		Limits:        limits,
		Grades:        cv.Grades,
		Counts:        map[string]int{},
		sourceIndexes: map[string]int{},
	}

	for _, key := range d.Keys {
		d.addValues(key, configs)
	}

	for i, point := range points {
		for _, stat := range point.Stats {
			d.Rows = append(d.Rows, d.newRow(i, stat))
			d.Counts[stat.Grade]++
		}
	}

	d.AverageCV = averageCV(d.Rows)
	return d
}

// addValues lists the values of the next key, and notes which of them each configuration has.
func (d *dashboard) addValues(key string, configs []record.Fields) {
	values := lists.Map(configs, func(config record.Fields) record.Value { return config.Get(key) })

	// Distinct sorts what it is given, and values must stay in the order of the configurations.
	distinct := settings.Distinct(slices.Clone(values))

	var texts []string
	indexes := map[string]int{}
	for i, value := range distinct {
		texts = append(texts, value.String())
		indexes[value.String()] = i
	}

	if len(texts) > 1 {
		d.Varying = append(d.Varying, len(d.Values))
	}
	d.Values = append(d.Values, texts)

	for i, value := range values {
		d.Configs[i] = append(d.Configs[i], indexes[value.String()])
	}
}

func (d *dashboard) newRow(configIndex int, stat *record.Stat) row {
	r := row{
		Config:   configIndex,
		Metric:   stat.Metric,
		Unit:     stat.Unit,
		N:        stat.N,
		Mean:     stat.Mean,
		Shown:    noNumber,
		Std:      stat.Std,
		CV:       stat.CV,
		Grade:    stat.Grade,
		Ungraded: stat.Ungraded,
		Notes:    notesOn(stat),
		Values:   stat.Values[:min(len(stat.Values), maxRunsKept)],
	}

	if stat.Mean != nil {
		r.Shown = unit.Show(*stat.Mean, stat.Unit)
	}
	if stat.CVCI != nil {
		r.Interval = cv.Range(stat.CVCI)
	}
	for _, run := range stat.Runs[:min(len(stat.Runs), maxRunsKept)] {
		r.Sources = append(r.Sources, d.sourceIndex(run.Source))
	}
	return r
}

// notesOn returns the doubts about a stat.
func notesOn(stat *record.Stat) []string {
	var notes []string
	if stat.Reason != "" {
		notes = append(notes, "No CV: "+stat.Reason)
	}
	for _, flag := range stat.Flags {
		notes = append(notes, flag.Type+": "+flag.Message)
	}
	return notes
}

// sourceIndex returns the index of a file in Sources, to which it adds a new one.
func (d *dashboard) sourceIndex(source string) int {
	index, known := d.sourceIndexes[source]
	if !known {
		index = len(d.Sources)
		d.sourceIndexes[source] = index
		d.Sources = append(d.Sources, source)
	}
	return index
}

// averageCV words the mean CV of the rows, without the metrics that restate another.
func averageCV(rows []row) string {
	var cvs []float64
	for _, r := range rows {
		if r.CV != nil && !r.Ungraded {
			cvs = append(cvs, *r.CV)
		}
	}

	if len(cvs) == 0 {
		return noNumber
	}
	return phrase.Percent(stats.Mean(cvs))
}
