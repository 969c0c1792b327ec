package plain

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// This file finds the times that stand for no measurement, which would pass for the best of results.

// A durationKind says how much a field's time tells about its run.
type durationKind int

const (
	noDuration durationKind = iota
	// partDuration is a time such as "gc_ms", which may well be 0 or not apply.
	partDuration
	// wholeDuration is the time of the work itself, such as "elapsed" or "p99_latency_ms".
	wholeDuration
)

var (
	wholeDurationName = wholeName(`(?:(?:latency|time|duration|elapsed|runtime|wall|real|response|request|e2e|run|` +
		`exec|execution|total|mean|avg|average|median|p\d+|t|value|[nµum]?s|secs?|seconds)(?:_|$))+`)
	// signedWord matches the times that may be negative: differences, moments, and limits where -1 means none.
	signedWord = anyWord(`delta|diff|difference|change|offset|skew|drift|slack|headroom|margin|overhead|error|` +
		`gain|saved|savings?|improvement|reduction|remaining|left|lag|lead|jitter|bias|residual|log|z|score|vs|` +
		`rel|relative|pct|percent|%|start|end|zone|max|ttl`)
)

func (f *field) durationByName() durationKind {
	name := snakeCase(f.name)
	isTime := unit.IsTime(f.unit) || (f.unit == "" && timeWord().MatchString(name))
	switch {
	case !isTime, !f.mayMeasure(), signedWord().MatchString(name), limitWord().MatchString(name):
		return noDuration
	case wholeDurationName().MatchString(name):
		return wholeDuration
	}
	return partDuration
}

// isSentinel reports whether a number is what programs write for a time that they could not measure.
func (f *field) isSentinel(x float64) bool {
	return x < 0 && f.duration != noDuration && (x == -1 || x == -999 || x == -9999)
}

// isDoubtfulTime reports whether a number calls for [Converter.checkDurations].
func (f *field) isDoubtfulTime(x float64) bool {
	return f.isSentinel(x) || (x == 0 && f.duration == wholeDuration)
}

// checkDurations takes sentinels out of the metrics. If the run then has no time above
// zero, a sentinel for the whole work fails it, and a zero is flagged.
func (c *Converter) checkDurations(run *record.Run, row []Cell) {
	var doubtful []int
	isTimed := false
	for i := range row {
		f := c.fieldAt(i, row[i].Key)
		switch {
		case !row[i].IsNumber || !f.heldMetric:
			continue
		case f.isDoubtfulTime(row[i].Number):
			doubtful = append(doubtful, i)
		case f.duration != noDuration && row[i].Number > 0:
			isTimed = true
		}
	}

	for _, i := range doubtful {
		f := c.fieldAt(i, row[i].Key)
		if row[i].Number != 0 {
			dropSentinel(run, f, &row[i], isTimed)
		} else if !isTimed {
			flagZeroTime(run, f)
		}
	}
}

func dropSentinel(run *record.Run, f *field, cell *Cell, isTimed bool) {
	run.Metrics = slices.DeleteFunc(run.Metrics, func(m record.Entry[float64]) bool { return m.Key == f.name })
	run.Units = slices.DeleteFunc(run.Units, func(u record.Entry[string]) bool { return u.Key == f.name })

	lacksItsTime := f.duration == wholeDuration && !isTimed
	if lacksItsTime || len(run.Metrics) == 0 {
		fail(run, "its "+f.name+" is "+cell.Text+", which is no measurement")
	}
}

// flagZeroTime spares a "time" beside other metrics, since that of a series starts at 0.
func flagZeroTime(run *record.Run, f *field) {
	if len(run.Metrics) > 1 && !strings.Contains(strings.ToLower(f.name), "latency") {
		return
	}

	run.Flags = append(run.Flags, record.Flag{
		Type:    record.FlagIncomplete,
		Metric:  f.name,
		Message: f.name + " is exactly 0, so either nothing ran or the clock is too coarse to time it",
	})
}
