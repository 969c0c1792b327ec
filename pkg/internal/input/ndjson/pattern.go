package ndjson

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/record"
)

// A runPattern is a shortcut for decoding runs. The runs of one scan mostly have the same text but
// for a few values. So a pattern is the line of one run with gaps in place of those values. A line that
// fits it is that run with other values, and any other line is left to [record.Decode].
type runPattern struct {
	model record.Run
	gaps  []gap
	// end is the text after the last gap.
	end string
	// values holds settings by their JSON, as most come again and again.
	values map[string]record.Value
}

// A gap is the place of one value in a line.
type gap struct {
	// before is the text since the last gap.
	before string
	field  gapField
	// index is the value's position in the config, the metrics or the meta.
	index int

	// These are what the gap held in the last line: a setting with its JSON, or else a text.
	lastJSON  string
	lastValue record.Value
	lastText  string
}

// A gapField is the field of a run that a gap belongs to.
type gapField int

const (
	inSource gapField = iota
	inRun
	inTime
	inSeq
	inRequests
	inConfig
	inMetrics
	inMeta
)

var gapFields = map[string]gapField{
	"source": inSource, "run": inRun, "time": inTime, "seq": inSeq, "requests": inRequests,
	"config": inConfig, "metrics": inMetrics, "meta": inMeta,
}

// maxPatternValues bounds the settings that a pattern remembers.
const maxPatternValues = 4096

// newRunPattern returns nil unless the line is a successful run, just as bx writes it.
func newRunPattern(line []byte) *runPattern {
	rec, _ := record.Decode(line) // a bad line is no run
	run, isRun := rec.(*record.Run)
	if !isRun || run.Failed() || len(run.Metrics) == 0 {
		return nil
	}
	text := string(line)
	written, _ := record.Append(nil, run) // after an error it is empty
	if string(written) != text+"\n" {
		return nil
	}

	p := &runPattern{model: *run, values: map[string]record.Value{}}
	done := 0
	addGap := func(field gapField, index int, value gjson.Result) {
		p.gaps = append(p.gaps, gap{before: text[done:value.Index], field: field, index: index})
		done = value.Index + len(value.Raw)
	}

	for key, value := range gjson.Parse(text).ForEach {
		field, varies := gapFields[key.Str]
		if !varies {
			continue
		}

		// ForEach yields a scalar itself, and the members of an object.
		index := 0
		for _, member := range value.ForEach {
			addGap(field, index, member)
			index++
		}
	}
	p.end = text[done:]
	return p
}

// A reusedRun is filled by one line after another.
type reusedRun struct {
	record.Run
	// pattern filled it last, and so need only fill the gaps again.
	pattern *runPattern
}

// decode fills a run, and reports whether the line fits the pattern.
// The run shares all but its config, metrics and meta with the others that the pattern gives.
func (p *runPattern) decode(line string, into *reusedRun) bool {
	run := &into.Run
	if into.pattern != p {
		into.pattern = p
		*run = p.model
		run.Config = slices.Clone(run.Config)
		run.Metrics = slices.Clone(run.Metrics)
		run.Meta = slices.Clone(run.Meta)
	}

	for i := range p.gaps {
		g := &p.gaps[i]
		rest, fits := strings.CutPrefix(line, g.before)
		if !fits {
			return false
		}

		length := p.fill(g, rest, run)
		if length == 0 {
			return false
		}
		line = rest[length:]
	}
	return line == p.end
}

// fill puts the value that text starts with into the run. It returns the value's length, or 0 if that is unusual.
func (p *runPattern) fill(g *gap, text string, run *record.Run) (length int) {
	switch g.field {
	case inMetrics:
		run.Metrics[g.index].Value, length = jsonscalar.LeadingNumber(text)
	case inConfig:
		run.Config[g.index].Value, length = p.leadingValue(g, text)
	case inMeta:
		run.Meta[g.index].Value, length = p.leadingValue(g, text)
	case inSource:
		run.Source, length = g.leadingText(text)
	case inRun:
		run.Run, length = g.leadingText(text)
	case inTime:
		run.Time, length = g.leadingText(text)
	case inSeq:
		run.Seq, length = leadingCount(text)
	case inRequests:
		run.Requests, length = leadingCount(text)
	}
	return length
}

// leadingValue reads a setting. The result does not keep the text in memory.
func (p *runPattern) leadingValue(g *gap, text string) (value record.Value, length int) {
	json := leadingScalar(text)
	if json == g.lastJSON {
		return g.lastValue, len(json)
	}

	value, isKnown := p.values[json]
	if !isKnown {
		value = decodeValue(json)
		if value.Absent() {
			return value, 0
		}
		if len(p.values) < maxPatternValues {
			p.values[strings.Clone(json)] = value
		}
	}

	g.lastJSON = json
	g.lastValue = value
	return value, len(json)
}

// decodeValue returns an absent value for bad JSON.
func decodeValue(json string) record.Value {
	var value record.Value
	if err := value.UnmarshalJSON([]byte(json)); err != nil {
		return record.Value{}
	}
	return value
}

// leadingScalar returns the scalar that text starts with. Where it has escapes or is no scalar, that may be bad JSON.
func leadingScalar(text string) string {
	if strings.HasPrefix(text, `"`) {
		closingQuote := 1 + strings.IndexByte(text[1:], '"')
		return text[:closingQuote+1]
	}
	return text[:max(0, strings.IndexAny(text, ",}"))]
}

// leadingText reads a string that is not empty and has no escapes. The result does not keep the text in memory.
func (g *gap) leadingText(text string) (content string, length int) {
	if !strings.HasPrefix(text, `"`) {
		return "", 0
	}
	json := leadingScalar(text)
	if len(json) <= len(`""`) {
		return "", 0
	}

	content = json[1 : len(json)-1]
	if content != g.lastText {
		if !isLiteral(content) {
			return "", 0
		}
		g.lastText = strings.Clone(content)
	}
	return g.lastText, len(json)
}

// isLiteral reports whether the content of a JSON string stands for itself.
func isLiteral(content string) bool {
	unusual := content[jsonscalar.PlainLength(content):]
	needsDecoding := func(r rune) bool { return r < ' ' || r == '\\' || r == utf8.RuneError }
	return !strings.ContainsFunc(unusual, needsDecoding)
}

// leadingCount reads a whole number above 0.
func leadingCount(text string) (count, length int) {
	for length < len(text) && text[length] >= '0' && text[length] <= '9' {
		length++
	}

	count, err := strconv.Atoi(text[:length])
	if err != nil || text[0] == '0' {
		return 0, 0
	}
	return count, length
}
