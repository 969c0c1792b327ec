package export

import (
	"cmp"
	"fmt"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// This file gives the columns of each kind of record. Columns stand in the order
// in which they are first set, so a value that only some records have is set to
// "" in the others. That keeps the header the same whichever record comes first.

func (s *sheet) addStat(stat *record.Stat) {
	r := s.addRow(stat.Kind(), stat.Config)
	r.text("metric", stat.Metric)
	r.text("unit", stat.Unit)
	r.count("n", stat.N)
	r.optional("mean", stat.Mean)
	r.optional("std", stat.Std)
	r.optional("cv", stat.CV)
	r.text("grade", stat.Grade)
	r.optional("median", stat.Median)
	r.optional("min", stat.Min)
	r.optional("max", stat.Max)
	r.interval("cv_ci", stat.CVCI)
	r.interval("mean_ci", stat.MeanCI)
	r.text("settled", strconv.FormatBool(stat.Settled))

	r.blank("runs_needed_likely", "runs_needed_safe")
	if stat.RunsNeeded != nil {
		r.count("runs_needed_likely", stat.RunsNeeded.Likely)
		r.count("runs_needed_safe", stat.RunsNeeded.Safe)
	}

	r.blank("avg_cv", "letter")
	if stat.Overall != nil {
		r.number("avg_cv", stat.Overall.AvgCV)
		r.text("letter", stat.Overall.Letter)
	}

	r.text("reason", stat.Reason)
	r.count("dropped", len(stat.Dropped))
	r.flags(stat.Flags)

	// Scripts take the columns above by their position, so these stand after them.
	r.interval("cv_range", stat.CVRange)
}

// addWideStats adds a row for each configuration, with a mean and a deviation for each metric.
func (s *sheet) addWideStats(all []*record.Stat) {
	setups, _ := dataset.Setups(all)
	pivot := dataset.NewPivot(dataset.Points(setups), "")

	for _, pivotRow := range pivot.Rows {
		r := s.addRow("stat", pivotRow.Config)
		r.count("n", pivotRow.Runs())
		for _, stat := range dataset.StatsOf(pivotRow.Points) {
			column := s.columnFor(stat.Metric, stat.Unit)
			r.metric(column.name+"_mean", column.spell(stat.Mean))
			r.metric(column.name+"_std", column.spell(stat.Std))
		}
	}
}

func (s *sheet) addDiff(diff *record.Diff) {
	r := s.addRow(diff.Kind(), diff.Config)
	r.text("by", diff.By)
	r.text("base", diff.Base.String())
	r.text("case", diff.Case.String())
	r.text("metric", diff.Metric)
	r.text("unit", diff.Unit)
	r.optional("base_mean", diff.BaseMean)
	r.optional("mean", diff.Mean)
	r.count("base_n", diff.BaseN)
	r.count("n", diff.N)
	r.optional("change", diff.Change)
	r.interval("change_ci", diff.ChangeCI)
	r.optional("p", diff.P)
	r.optional("p_adjusted", diff.PAdjusted)
	r.text("verdict", diff.Verdict)
	r.text("gate", diff.Gate)
	r.countIfPositive("runs_needed", diff.RunsNeeded)
	r.text("reason", diff.Reason)
	if best := diff.Best; best != nil {
		r.text("best", best.Metric)
		r.text("outcome", best.Outcome)
		r.text("standing", best.Standing)
	}
	r.flags(diff.Flags)
}

func (s *sheet) addFit(fit *record.Fit) {
	r := s.addRow(fit.Kind(), fit.Config)
	r.text("x", fit.X)
	r.text("x_unit", fit.XUnit)
	r.text("y", fit.Y)
	r.text("y_unit", fit.YUnit)
	r.text("model", fit.Model)
	r.count("degree", fit.Degree)
	r.count("points", len(fit.Points))
	r.optional("r2", fit.R2)
	r.optional("residual_std", fit.ResidualStd)
	r.flags(fit.Flags)

	for i, coefficient := range fit.Coefficients {
		name := coefficientName(fit, i)
		r.number(name, coefficient)
		if i < len(fit.StdErr) {
			r.number(name+"_stderr", fit.StdErr[i])
		}
	}

	// A USL curve has no degree, and may have a peak.
	if fit.Model == record.ModelUSL {
		r.blank("degree", "peak_load", "peak_throughput")
	}
	if fit.Peak != nil {
		r.number("peak_load", fit.Peak.Load)
		r.number("peak_throughput", fit.Peak.Throughput)
	}
}

var uslCoefficients = []string{"gamma", "alpha", "beta"}

// coefficientName names the column of a fit's i-th coefficient.
func coefficientName(fit *record.Fit, i int) string {
	if fit.Model == record.ModelUSL && i < len(uslCoefficients) {
		return uslCoefficients[i]
	}
	return fmt.Sprintf("c%d", i)
}

func (s *sheet) addWorkload(workload *record.Workload) {
	r := s.addRow(workload.Kind(), nil)
	r.text("source", workload.Source)
	r.count("jobs", workload.Jobs)
	r.count("skipped_rows", workload.SkippedRows)
	r.count("hours_observed", workload.HoursObserved)
	r.moments("arrivals_per_hour", workload.ArrivalsPerHour)
	r.moments("duration_hours", workload.DurationHours)
	r.moments("nodes", workload.Nodes)
	r.moments("cores", workload.Cores)
	r.optional("corr_duration_nodes", workload.CorrDurationNodes)
	r.optional("corr_duration_cores", workload.CorrDurationCores)
	r.bursts("small", workload.Small)
	r.bursts("heavy", workload.Heavy)
	r.text("suggested_flags", workload.SuggestedFlags)
	r.flags(workload.Flags)
}

func (r *row) moments(name string, moments record.Moments) {
	r.optional(name+"_mean", moments.Mean)
	r.optional(name+"_std", moments.Std)
}

func (r *row) bursts(class string, bursts record.Bursts) {
	r.count(class+"_jobs_in_class", bursts.JobsInClass)
	r.number(class+"_baseline", bursts.Baseline)
	r.number(class+"_event_prob", bursts.EventProb)
	r.number(class+"_volume_prob", bursts.VolumeProb)
	r.count(class+"_burst_hours", bursts.BurstHours)
	r.interval(class+"_jobs", bursts.Jobs)
	r.interval(class+"_duration", bursts.Duration)
	r.interval(class+"_nodes", bursts.Nodes)
	r.interval(class+"_cores", bursts.Cores)
}

// addGroup adds a row for each run of the group.
func (s *sheet) addGroup(group *record.Group) {
	runs := 0
	for _, metric := range group.Values {
		runs = max(runs, len(metric.Value))
	}

	units := settings.Indexed(group.Units)
	for i := range runs {
		r := s.addRow(group.Kind(), group.Config)
		if i < len(group.Runs) {
			r.text("source", group.Runs[i].Source)
			r.text("run", group.Runs[i].Run)
			r.text("timestamp", group.Runs[i].Time)
		}

		for _, metric := range group.Values {
			column := s.columnFor(metric.Key, units.Get(metric.Key))
			if i < len(metric.Value) {
				r.metric(column.name, column.spell(&metric.Value[i]))
			}
		}
	}
}

func (s *sheet) addRun(run *record.Run) {
	r := s.addRow(run.Kind(), run.Config)
	r.text("source", run.Source)
	r.text("run", run.Run)
	r.text("timestamp", run.Time)
	r.text("status", cmp.Or(run.Status, record.StatusOK))
	r.text("reason", run.Reason)
	if run.Step != nil {
		r.text("verdict", run.Step.Verdict)
		r.text("criterion", run.Step.Criterion)
	}

	// Beside stats or other results, a failed run is only noted. Its metrics would add columns that nothing else fills.
	if run.Failed() && s.hasSeveralKinds() {
		return
	}

	units := settings.Indexed(run.Units)
	for _, metric := range run.Metrics {
		column := s.columnFor(metric.Key, units.Get(metric.Key))
		r.metric(column.name, column.spell(&metric.Value))
	}
}

func (s *sheet) addProblem(problem *record.Problem) {
	r := s.addRow(problem.Kind(), nil)
	r.text("source", problem.Source)
	r.countIfPositive("line", problem.Line)
	r.text("reason", problem.Message)
}
