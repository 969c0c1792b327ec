package runline

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/record"
)

// An Encoder is quick on the runs that are like a recent one. The zero value is ready for use.
type Encoder struct {
	pattern *pattern
	budget  budget
}

// Append does what [record.Append] does.
func (e *Encoder) Append(dst []byte, run *record.Run) ([]byte, error) {
	if e.pattern != nil && Alike(run, &e.pattern.model) {
		e.budget.noteFit()
		return e.pattern.Append(dst, run), nil
	}

	out, err := record.Append(dst, run)
	if err == nil && e.budget.noteMisfit() {
		line := bytes.TrimSuffix(out[len(dst):], []byte("\n"))
		e.pattern = cmp.Or(newPattern(line), e.pattern)
	}
	return out, err
}

// OutlineOf returns the line of a run with gaps for just its metrics, its name, its position, its time
// and the meta at some indexes. It returns nil unless the run is like a recent one.
func (e *Encoder) OutlineOf(run *record.Run, varyingMeta []int) *Outline {
	if e.pattern == nil || !Alike(run, &e.pattern.model) {
		return nil
	}

	filled := &Outline{}
	var text []byte
	for _, g := range e.pattern.gaps {
		text = append(text, g.before...)
		isRunsOwn := g.field == inMetrics || g.field == inRun || g.field == inSeq || g.field == inTime
		if !isRunsOwn && (g.field != inMeta || !slices.Contains(varyingMeta, g.index)) {
			text = g.appendValue(text, run)
			continue
		}

		g.before = string(text)
		filled.gaps = append(filled.gaps, g)
		text = text[:0]
	}

	filled.end = string(text) + e.pattern.end
	return filled
}

// Alike reports whether two runs differ in nothing but the values that a pattern has gaps for.
func Alike(a, b *record.Run) bool {
	return hasSameGaps(a, b) && hasSameScalars(a, b) && hasSameLists(a, b)
}

// hasSameGaps allows for the fields that are left out when they are empty.
func hasSameGaps(a, b *record.Run) bool {
	sameTexts := (a.Source == "") == (b.Source == "") && (a.Run == "") == (b.Run == "") &&
		(a.Time == "") == (b.Time == "")
	sameCounts := (a.Seq == 0) == (b.Seq == 0) && (a.Requests == 0) == (b.Requests == 0)
	sameMaps := hasSameKeys(a.Config, b.Config) && hasSameKeys(a.Metrics, b.Metrics) && hasSameKeys(a.Meta, b.Meta)
	return sameTexts && sameCounts && sameMaps
}

func hasSameKeys[V any](a, b record.Map[V]) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i].Key != b[i].Key {
			return false
		}
	}
	return true
}

func hasSameScalars(a, b *record.Run) bool {
	sameOutcome := a.Status == b.Status && a.Reason == b.Reason && a.Errors == b.Errors && a.Skipped == b.Skipped
	sameOrigin := a.Format == b.Format && a.Folder == b.Folder && a.InOrder == b.InOrder && a.Inferred == b.Inferred
	return sameOutcome && sameOrigin && a.Axis == b.Axis && a.NamePattern == b.NamePattern
}

func hasSameLists(a, b *record.Run) bool {
	// These differ from run to run wherever they are used.
	if a.Step != nil || b.Step != nil || len(a.Repeats)+len(b.Repeats)+len(a.Flags)+len(b.Flags) > 0 {
		return false
	}

	sameMaps := slices.Equal(a.Units, b.Units) && slices.Equal(a.Better, b.Better) && slices.Equal(a.Roles, b.Roles)
	return sameMaps && slices.Equal(a.Ungraded, b.Ungraded) && slices.Equal(a.Exact, b.Exact)
}

// Append appends the line of a run that differs from the outline only in its gaps.
func (o *Outline) Append(dst []byte, run *record.Run) []byte {
	for i := range o.gaps {
		g := &o.gaps[i]
		dst = append(dst, g.before...)
		dst = g.appendValue(dst, run)
	}

	dst = append(dst, o.end...)
	return append(dst, '\n')
}

func (g *gap) appendValue(dst []byte, run *record.Run) []byte {
	switch g.field {
	case inSource:
		return jsonscalar.AppendString(dst, run.Source)
	case inRun:
		return jsonscalar.AppendString(dst, run.Run)
	case inTime:
		return jsonscalar.AppendString(dst, run.Time)
	case inSeq:
		return strconv.AppendInt(dst, int64(run.Seq), 10)
	case inRequests:
		return strconv.AppendInt(dst, int64(run.Requests), 10)
	case inConfig:
		return appendSetting(dst, run.Config[g.index].Value)
	case inMeta:
		return appendSetting(dst, run.Meta[g.index].Value)
	}
	return jsonscalar.AppendNumber(dst, run.Metrics[g.index].Value)
}

func appendSetting(dst []byte, value record.Value) []byte {
	text := value.String()
	switch {
	case value.Absent():
		return append(dst, "null"...)
	case value == record.Text(text):
		return jsonscalar.AppendString(dst, text)
	}
	// It is a number or a truth value.
	return append(dst, text...)
}
