package export

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// CSV writes one table. With wide, stats take a row for each configuration, not for each metric.
func CSV(w io.Writer, set *dataset.Set, wide bool) error {
	t := &sheet{units: map[string]string{}}
	if wide {
		t.wideStats(set.Stats)
	} else {
		for _, s := range set.Stats {
			t.stat(s)
		}
	}
	for _, d := range set.Diffs {
		t.diff(d)
	}
	for _, f := range set.Fits {
		t.fit(f)
	}
	for _, w := range set.Workloads {
		t.workload(w)
	}
	for _, group := range set.Groups {
		t.group(group)
	}
	for _, run := range slices.Concat(set.Runs, set.Failed) {
		t.run(run)
	}
	for _, problem := range set.Problems {
		r := t.add(problem.Kind(), nil).text("source", problem.Source).text("line", "").text("reason", problem.Message)
		if problem.Line > 0 {
			r.count("line", problem.Line)
		}
	}
	return t.write(w)
}

// A sheet is a table in which each metric's column has one unit, that of its first value.
type sheet struct {
	table
	units map[string]string
}

// column returns a metric's column, and the factor that brings a value to its unit.
func (t *sheet) column(metric, unitName string) (name string, convert func(*float64) string) {
	first, seen := t.units[metric]
	if !seen {
		first, t.units[metric] = unitName, unitName
	}
	if _, ok := unit.Convert(1, unitName, first); !ok {
		return metric + " (" + unitName + ")", spell
	}
	return metric, func(x *float64) string {
		if x == nil {
			return ""
		}
		converted, _ := unit.Convert(*x, unitName, first)
		return spell(&converted)
	}
}

func (t *sheet) stat(s *record.Stat) {
	r := t.add(s.Kind(), s.Config).text("metric", s.Metric).text("unit", s.Unit).count("n", s.N).
		optional("mean", s.Mean).optional("std", s.Std).optional("cv", s.CV).text("grade", s.Grade).
		optional("median", s.Median).optional("min", s.Min).optional("max", s.Max).
		interval("cv_ci", s.CVCI).interval("mean_ci", s.MeanCI).text("settled", strconv.FormatBool(s.Settled)).
		text("runs_needed_likely", "").text("runs_needed_safe", "").text("avg_cv", "").text("letter", "").
		text("reason", s.Reason).count("dropped", len(s.Dropped)).flags(s.Flags)
	if s.RunsNeeded != nil {
		r.count("runs_needed_likely", s.RunsNeeded.Likely).count("runs_needed_safe", s.RunsNeeded.Safe)
	}
	if s.Overall != nil {
		r.number("avg_cv", s.Overall.AvgCV).text("letter", s.Overall.Letter)
	}
}

func (t *sheet) wideStats(all []*record.Stat) {
	setups, _ := dataset.Setups(all)
	for _, setup := range setups {
		for _, point := range setup.Points {
			r := t.add("stat", point.Config).count("n", point.N)
			for _, s := range point.Stats {
				name, convert := t.column(s.Metric, s.Unit)
				r.put(metricPart, name+"_mean", convert(s.Mean)).put(metricPart, name+"_std", convert(s.Std))
			}
		}
	}
}

func (t *sheet) group(g *record.Group) {
	n := 0
	for _, metric := range g.Values {
		n = max(n, len(metric.Value))
	}
	for i := range n {
		r := t.add(g.Kind(), g.Config)
		if i < len(g.Runs) {
			r.text("source", g.Runs[i].Source).text("run", g.Runs[i].Run).text("timestamp", g.Runs[i].Time)
		}
		for _, metric := range g.Values {
			if name, convert := t.column(metric.Key, g.Units.Get(metric.Key)); i < len(metric.Value) {
				r.put(metricPart, name, convert(&metric.Value[i]))
			}
		}
	}
}

func (t *sheet) run(run *record.Run) {
	r := t.add(run.Kind(), run.Config).text("source", run.Source).text("run", run.Run).text("timestamp", run.Time).
		text("status", cmp.Or(run.Status, record.StatusOK)).text("reason", run.Reason)
	if step := run.Step; step != nil {
		r.text("verdict", step.Verdict).text("criterion", step.Criterion)
	}
	if run.Failed() && len(t.kinds) > 1 {
		return
	}
	for _, metric := range run.Metrics {
		name, convert := t.column(metric.Key, run.Units.Get(metric.Key))
		r.put(metricPart, name, convert(&metric.Value))
	}
}
