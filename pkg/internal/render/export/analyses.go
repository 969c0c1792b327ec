package export

import (
	"fmt"

	"bx/pkg/record"
)

func (t *sheet) fit(f *record.Fit) {
	r := t.add(f.Kind(), f.Config).text("x", f.X).text("x_unit", f.XUnit).text("y", f.Y).text("y_unit", f.YUnit).
		text("model", f.Model).count("degree", f.Degree).count("points", len(f.Points)).optional("r2", f.R2).optional("residual_std", f.ResidualStd).flags(f.Flags)
	for i, coefficient := range f.Coefficients {
		name := fmt.Sprintf("c%d", i)
		if f.Model == record.ModelUSL && i < 3 {
			name = [...]string{"gamma", "alpha", "beta"}[i]
		}
		if r.number(name, coefficient); i < len(f.StdErr) {
			r.number(name+"_stderr", f.StdErr[i])
		}
	}
	if f.Model == record.ModelUSL {
		r.text("degree", "").text("peak_load", "").text("peak_throughput", "")
	}
	if f.Peak != nil {
		r.number("peak_load", f.Peak.Load).number("peak_throughput", f.Peak.Throughput)
	}
}

func (t *sheet) diff(d *record.Diff) {
	r := t.add(d.Kind(), d.Config).text("by", d.By).text("base", d.Base.String()).text("case", d.Case.String()).text("metric", d.Metric).text("unit", d.Unit).
		optional("base_mean", d.BaseMean).optional("mean", d.Mean).count("base_n", d.BaseN).count("n", d.N).optional("change", d.Change).interval("change_ci", d.ChangeCI).
		optional("p", d.P).optional("p_adjusted", d.PAdjusted).text("verdict", d.Verdict).text("gate", d.Gate).text("runs_needed", "").text("reason", d.Reason).flags(d.Flags)
	if d.RunsNeeded > 0 {
		r.count("runs_needed", d.RunsNeeded)
	}
}

func (t *sheet) workload(w *record.Workload) {
	r := t.add(w.Kind(), nil).text("source", w.Source).count("jobs", w.Jobs).count("skipped_rows", w.SkippedRows).count("hours_observed", w.HoursObserved)
	for i, m := range [...]record.Moments{w.ArrivalsPerHour, w.DurationHours, w.Nodes, w.Cores} {
		name := [...]string{"arrivals_per_hour", "duration_hours", "nodes", "cores"}[i]
		r.optional(name+"_mean", m.Mean).optional(name+"_std", m.Std)
	}
	r.optional("corr_duration_nodes", w.CorrDurationNodes).optional("corr_duration_cores", w.CorrDurationCores)
	for i, b := range [...]record.Bursts{w.Small, w.Heavy} {
		class := [...]string{"small_", "heavy_"}[i]
		r.count(class+"jobs_in_class", b.JobsInClass).number(class+"baseline", b.Baseline).number(class+"event_prob", b.EventProb).number(class+"volume_prob", b.VolumeProb).
			count(class+"burst_hours", b.BurstHours).interval(class+"jobs", b.Jobs).interval(class+"duration", b.Duration).interval(class+"nodes", b.Nodes).interval(class+"cores", b.Cores)
	}
	r.text("suggested_flags", w.SuggestedFlags).flags(w.Flags)
}
