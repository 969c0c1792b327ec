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
	if e.pattern != nil && e.pattern.fits(run) {
		e.budget.noteFit()
		return e.pattern.append(dst, run), nil
	}

	out, err := record.Append(dst, run)
	if err == nil && e.budget.noteMisfit() {
		line := bytes.TrimSuffix(out[len(dst):], []byte("\n"))
		e.pattern = cmp.Or(newPattern(line), e.pattern)
	}
	return out, err
}

// fits reports whether a run differs from the model in nothing but the values of the gaps.
func (p *pattern) fits(run *record.Run) bool {
	model := &p.model
	return hasSameGaps(run, model) && hasSameScalars(run, model) && hasSameLists(run, model)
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

// append appends the line of a run that fits.
func (p *pattern) append(dst []byte, run *record.Run) []byte {
	for i := range p.gaps {
		g := &p.gaps[i]
		dst = append(dst, g.before...)

		switch g.field {
		case inSource:
			dst = jsonscalar.AppendString(dst, run.Source)
		case inRun:
			dst = jsonscalar.AppendString(dst, run.Run)
		case inTime:
			dst = jsonscalar.AppendString(dst, run.Time)
		case inSeq:
			dst = strconv.AppendInt(dst, int64(run.Seq), 10)
		case inRequests:
			dst = strconv.AppendInt(dst, int64(run.Requests), 10)
		case inConfig:
			dst = appendSetting(dst, run.Config[g.index].Value)
		case inMeta:
			dst = appendSetting(dst, run.Meta[g.index].Value)
		case inMetrics:
			dst = jsonscalar.AppendNumber(dst, run.Metrics[g.index].Value)
		}
	}

	dst = append(dst, p.end...)
	return append(dst, '\n')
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
