// Package runline is a shortcut for decoding and encoding long streams of runs.
//
// The runs of one scan mostly have the same text but for a few values. So a pattern is the
// line of one run, with gaps in place of those values. A [Decoder] and an [Encoder] each keep
// the pattern of a recent run, and leave any run that does not fit it to package record.
// The results are the same either way. Start reading at newPattern.
package runline

import (
	"github.com/tidwall/gjson"

	"bx/pkg/record"
)

// A pattern is a run and the outline of its line.
type pattern struct {
	model record.Run
	Outline
}

// An Outline is a line that is cut at the values which may differ in the next.
type Outline struct {
	gaps []gap
	// end is the text after the last gap, without the newline.
	end string
}

// A gap is the place of one value in a line.
type gap struct {
	// before is the text since the last gap.
	before string
	field  field
	// index is the value's position in the config, the metrics or the meta.
	index int
}

// A field is a part of a run that has gaps.
type field int

const (
	inSource field = iota
	inRun
	inTime
	inSeq
	inRequests
	inConfig
	inMetrics
	inMeta
)

var fieldNamed = map[string]field{
	"source": inSource, "run": inRun, "time": inTime, "seq": inSeq, "requests": inRequests,
	"config": inConfig, "metrics": inMetrics, "meta": inMeta,
}

// newPattern returns nil unless the line is a successful run, just as bx writes it.
func newPattern(line []byte) *pattern {
	rec, _ := record.Decode(line) // a bad line gives no run
	run, isRun := rec.(*record.Run)
	if !isRun || run.Failed() || len(run.Metrics) == 0 {
		return nil
	}
	// Runs must not share their repeats, which are converted in place when units differ.
	if len(run.Repeats) > 0 {
		return nil
	}

	text := string(line)
	written, _ := record.Append(nil, run) // an error gives no text
	if string(written) != text+"\n" {
		return nil
	}

	p := &pattern{model: *run}
	done := 0
	for key, value := range gjson.Parse(text).ForEach {
		field, varies := fieldNamed[key.Str]
		if !varies {
			continue
		}

		// ForEach yields the members of an object, and a scalar itself.
		index := 0
		for _, member := range value.ForEach {
			p.gaps = append(p.gaps, gap{before: text[done:member.Index], field: field, index: index})
			done = member.Index + len(member.Raw)
			index++
		}
	}
	p.end = text[done:]
	return p
}

// A budget keeps a stream whose runs are all unlike from spending its time on patterns.
type budget struct {
	// credit grows by one with each run, and by more with each that fitted.
	credit int
}

// Making a pattern takes as long as several runs do without one.
const (
	patternCost = 64
	fitCredit   = 8
	maxCredit   = 4 * patternCost
)

func (b *budget) noteFit() {
	b.credit = min(b.credit+fitCredit, maxCredit)
}

// noteMisfit reports whether a new pattern may be made.
func (b *budget) noteMisfit() bool {
	b.credit++
	if b.credit < patternCost {
		return false
	}
	b.credit -= patternCost
	return true
}
