package html

import (
	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A dashboard is the data of the page's script. Rows refer to configurations
// and files by index, which keeps a large page small.
type dashboard struct {
	Keys []string `json:"keys"`
	// Varying are the indexes of the keys that differ; Values holds each key's values in order.
	Varying []int      `json:"varying"`
	Values  [][]string `json:"values"`
	// Configs holds, for each configuration and key, an index into Values.
	Configs [][]int   `json:"configs"`
	Sources []string  `json:"sources"`
	Limits  []float64 `json:"limits"`
	Rows    []row     `json:"rows"`

	// These are the headline counts before any filter.
	Counts    map[string]int `json:"-"`
	Grades    []string       `json:"-"`
	AverageCV string         `json:"-"`
}

type row struct {
	Config   int           `json:"config"`
	Metric   string        `json:"metric"`
	Unit     string        `json:"unit"`
	N        int           `json:"n"`
	Mean     *float64      `json:"mean"`
	Shown    string        `json:"shown"`
	Std      *float64      `json:"std"`
	CV       *float64      `json:"cv"`
	Interval string        `json:"interval,omitempty"`
	Grade    string        `json:"grade"`
	Ungraded bool          `json:"ungraded,omitempty"`
	Notes    []string      `json:"notes,omitempty"`
	Values   record.Series `json:"values"`
	Sources  []int         `json:"sources,omitempty"`
}

// maxRunsKept bounds the single runs of a row.
const maxRunsKept = 200

func newDashboard(points []*dataset.Point, limits []float64) *dashboard {
	configs := lists.Map(points, func(p *dataset.Point) record.Fields { return p.Config })
	d := &dashboard{Keys: settings.Keys(configs), Configs: make([][]int, len(points)), Limits: limits, Counts: map[string]int{}, Grades: cv.Grades, AverageCV: "–"}
	for k, key := range d.Keys {
		values := make([]record.Value, len(configs))
		for i, fields := range configs {
			values[i] = fields.Get(key)
		}
		index := map[string]int{}
		var texts []string
		for i, value := range settings.Distinct(values) {
			index[value.String()], texts = i, append(texts, value.String())
		}
		if d.Values = append(d.Values, texts); len(texts) > 1 {
			d.Varying = append(d.Varying, k)
		}
		for i, fields := range configs {
			d.Configs[i] = append(d.Configs[i], index[fields.Get(key).String()])
		}
	}
	sources := map[string]int{}
	var cvs []float64
	for i, point := range points {
		for _, s := range point.Stats {
			d.Rows = append(d.Rows, d.newRow(i, s, sources))
			if d.Counts[s.Grade]++; s.CV != nil && !s.Ungraded {
				cvs = append(cvs, *s.CV)
			}
		}
	}
	if len(cvs) > 0 {
		d.AverageCV = phrase.Percent(stats.Mean(cvs))
	}
	return d
}

func (d *dashboard) newRow(configIndex int, s *record.Stat, sources map[string]int) row {
	r := row{Config: configIndex, Metric: s.Metric, Unit: s.Unit, N: s.N, Mean: s.Mean, Shown: "–", Std: s.Std, CV: s.CV,
		Grade: s.Grade, Ungraded: s.Ungraded, Values: s.Values[:min(len(s.Values), maxRunsKept)]}
	if s.Mean != nil {
		r.Shown = unit.Show(*s.Mean, s.Unit)
	}
	if s.CVCI != nil {
		r.Interval = cv.Range(s.CVCI)
	}
	if s.Reason != "" {
		r.Notes = append(r.Notes, "No CV: "+s.Reason)
	}
	for _, flag := range s.Flags {
		r.Notes = append(r.Notes, flag.Type+": "+flag.Message)
	}
	for _, run := range s.Runs[:min(len(s.Runs), maxRunsKept)] {
		i, known := sources[run.Source]
		if !known {
			i, sources[run.Source], d.Sources = len(d.Sources), len(d.Sources), append(d.Sources, run.Source)
		}
		r.Sources = append(r.Sources, i)
	}
	return r
}
