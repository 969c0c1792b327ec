package runline

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/record"
)

// A Decoder decodes the runs that are like a recent one. The zero value is ready for use.
type Decoder struct {
	pattern *pattern
	budget  budget
	// values holds settings by their JSON, as most come again and again.
	values map[string]record.Value

	// slots are the memory of the runs. The first used of them have been given out.
	slots []*slot
	used  int
}

// A slot is a run that is filled by one line after another.
type slot struct {
	run record.Run
	// pattern filled it last, and so need only fill the gaps again.
	pattern *pattern
}

// maxValues bounds the settings that a Decoder remembers.
const maxValues = 4096

// Reuse lets later runs overwrite all those that Decode has given.
func (d *Decoder) Reuse() { d.used = 0 }

// Decode returns the run of a line, or nil if the line is left to [record.Decode].
// The caller must not change the run, which shares its slices with others. Its strings may be kept.
func (d *Decoder) Decode(line []byte) *record.Run {
	if d.pattern != nil {
		run := d.freeRun()
		if d.fill(run, line) {
			d.used++
			d.budget.noteFit()
			return run
		}
	}

	if d.budget.noteMisfit() {
		d.pattern = cmp.Or(newPattern(line), d.pattern)
	}
	return nil
}

// freeRun returns a run that is the pattern's model in all but the gaps.
func (d *Decoder) freeRun() *record.Run {
	if d.used == len(d.slots) {
		d.slots = append(d.slots, &slot{})
	}

	s := d.slots[d.used]
	if s.pattern != d.pattern {
		s.pattern = d.pattern
		s.run = d.pattern.model
		s.run.Config = slices.Clone(s.run.Config)
		s.run.Metrics = slices.Clone(s.run.Metrics)
		s.run.Meta = slices.Clone(s.run.Meta)
	}
	return &s.run
}

// fill puts a line's values into the run, and reports whether the line fits the pattern.
func (d *Decoder) fill(run *record.Run, line []byte) bool {
	for i := range d.pattern.gaps {
		g := &d.pattern.gaps[i]
		if len(line) < len(g.before) || string(line[:len(g.before)]) != g.before {
			return false
		}
		line = line[len(g.before):]

		json := leadingScalar(line)
		if len(json) == 0 || !d.fillGap(run, g, json) {
			return false
		}
		line = line[len(json):]
	}
	return string(line) == d.pattern.end
}

// leadingScalar returns the scalar that text starts with. Where that has escapes or is no scalar, it may be bad JSON.
func leadingScalar(text []byte) []byte {
	if len(text) > 0 && text[0] == '"' {
		closingQuote := 1 + bytes.IndexByte(text[1:], '"')
		return text[:closingQuote+1]
	}

	for i, c := range text {
		if c == ',' || c == '}' {
			return text[:i]
		}
	}
	return nil
}

// fillGap puts one value into the run. It reports false for one that is unusual.
func (d *Decoder) fillGap(run *record.Run, g *gap, json []byte) bool {
	switch g.field {
	case inSource:
		return readText(&run.Source, json)
	case inRun:
		return readText(&run.Run, json)
	case inTime:
		return readText(&run.Time, json)
	case inSeq:
		return readCount(&run.Seq, json)
	case inRequests:
		return readCount(&run.Requests, json)
	case inConfig:
		return d.readSetting(&run.Config[g.index].Value, json)
	case inMeta:
		return d.readSetting(&run.Meta[g.index].Value, json)
	}

	x, length := jsonscalar.LeadingNumber(string(json))
	run.Metrics[g.index].Value = x
	return length == len(json)
}

func (d *Decoder) readSetting(into *record.Value, json []byte) bool {
	value, isKnown := d.values[string(json)]
	if !isKnown {
		value = decodeSetting(json)
		d.remember(json, value)
	}

	*into = value
	return !value.Absent()
}

// decodeSetting returns an absent value for bad JSON.
func decodeSetting(json []byte) record.Value {
	var value record.Value
	if err := value.UnmarshalJSON(json); err != nil {
		return record.Value{}
	}
	return value
}

// remember starts afresh when it holds too many, as it does where each run has a time or a folder of its own.
func (d *Decoder) remember(json []byte, value record.Value) {
	if d.values == nil {
		d.values = map[string]record.Value{}
	}
	if len(d.values) == maxValues {
		clear(d.values)
	}
	d.values[string(json)] = value
}

// readText reads a string that has no escapes. It keeps the string that is there if that is equal.
func readText(into *string, json []byte) bool {
	if len(json) < len(`""`) || json[0] != '"' {
		return false
	}

	content := json[1 : len(json)-1]
	if string(content) != *into {
		*into = string(content)
	}
	return isLiteral(*into)
}

// isLiteral reports whether the content of a JSON string stands for itself.
func isLiteral(content string) bool {
	for _, r := range content[jsonscalar.PlainLength(content):] {
		if r < ' ' || r == '\\' || r == utf8.RuneError {
			return false
		}
	}
	return true
}

// readCount reads a whole number above 0.
func readCount(into *int, json []byte) bool {
	count, length := jsonscalar.LeadingCount(string(json))
	*into = count
	return length == len(json)
}
