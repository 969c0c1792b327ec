// Package stencil is a shortcut for long files whose lines differ in little but their measurements.
//
// A [Stencil] is one line with gaps in place of its values. It cuts another line into the
// numbers that were measured, any tags such as a time stamp, and a key, which is the text of all
// its settings. A [Memory] keeps the run that the plain way of reading made of the first line with each
// key. A later line with that key gives the same run with other numbers and tags, and needs no further reading.
//
// So this package knows no format, and decides nothing about what a line means. Start
// reading at [Memory.Learn] and [Memory.Recall].
package stencil

import (
	"math"
	"unsafe"

	"bx/pkg/internal/base/jsonscalar"
)

// A Kind says what a value of a line is.
type Kind int

const (
	// Fixed is a value that every line must have just as it stands.
	Fixed Kind = iota
	// Setting is a part of the line's key.
	Setting
	// Metric is a number as JSON spells it. The metrics of a line are those of its run, in their order.
	Metric
	// Tagged is a value that tells the run from its repeats, such as a time stamp or a counter.
	Tagged
	// Name and Position are the run's own, in a line that is a record.
	Name
	Position
)

// A Field says how one value of a line is read.
type Field struct {
	Kind Kind
	// A metric must lie strictly between Above and Below. Any other number may mean more than a measurement.
	Above, Below float64
	// ReadTag reads a tagged value, and MetaKey is its key in the run's meta, if it has one.
	ReadTag TagReader
	MetaKey string
}

// AnyMetric is the field of a metric that may have any value.
func AnyMetric() Field { return Field{Kind: Metric, Above: math.Inf(-1), Below: math.Inf(1)} }

// A Gap is a field at line[Start:End]. That of a JSON string lies within the quotes.
type Gap struct {
	Field
	Start, End int
}

// A Stencil is the text that many lines share. It never changes, so any goroutine may use it.
type Stencil struct {
	steps []step
	// end is the text after the last gap.
	end string
	// metrics counts the gaps of that kind.
	metrics int
	// tagKeys has the MetaKey of each tagged gap.
	tagKeys []string
}

// A step is a gap with the text that leads to it.
type step struct {
	Field
	before string
	// closer is the byte that follows the gap. For a gap that ends the line it is a newline, which no line has.
	closer byte
}

// newStencil takes the gaps in the order in which they stand in the line.
func newStencil(line string, gaps []Gap) *Stencil {
	s := &Stencil{}
	done := 0
	for _, gap := range gaps {
		if gap.Kind == Fixed {
			continue
		}
		if gap.Kind == Metric {
			s.metrics++
		}
		if gap.Kind == Tagged {
			s.tagKeys = append(s.tagKeys, gap.MetaKey)
		}

		closer := byte('\n')
		if gap.End < len(line) {
			closer = line[gap.End]
		}
		s.steps = append(s.steps, step{Field: gap.Field, before: line[done:gap.Start], closer: closer})
		done = gap.End
	}

	s.end = line[done:]
	return s
}

// A Batch holds what one stencil has cut from some lines, which are its rows.
type Batch struct {
	stencil *Stencil
	rows    []row
	// keys, names, values and tags hold those of all the rows, one row after another.
	keys   []byte
	names  []byte
	values []float64
	tags   []Tag
	// allNames is a lasting copy of names. It is made when the first of them is needed.
	allNames string
}

// A row tells where the key and the name of one line end. They start where those of the row before end.
type row struct {
	keyEnd, nameEnd int
	position        int
}

// Reset empties the batch, and sets the stencil for its next lines. No line fits a nil one.
func (b *Batch) Reset(s *Stencil) {
	b.stencil = s
	b.rows = b.rows[:0]
	b.keys = b.keys[:0]
	b.names = b.names[:0]
	b.values = b.values[:0]
	b.tags = b.tags[:0]
	b.allNames = ""
}

// Add makes a row of a line without its line end, and reports whether the line fits the stencil.
func (b *Batch) Add(text []byte) bool {
	if b.stencil == nil {
		return false
	}

	// The batch keeps only copies of the line's parts, so the line itself need not be copied to a string.
	line := unsafe.String(unsafe.SliceData(text), len(text))

	keys, names, values, tags := b.keys, b.names, b.values, b.tags
	position := 0
	for i := range b.stencil.steps {
		s := &b.stencil.steps[i]
		if !startsWith(line, s.before) {
			return false
		}
		line = line[len(s.before):]

		var length int
		switch s.Kind {
		case Metric:
			var x float64
			x, length = jsonscalar.LeadingNumber(line)
			if x <= s.Above || x >= s.Below {
				return false
			}
			values = append(values, x)
		case Setting:
			keys, length = appendSetting(keys, line, s.closer)
		case Tagged:
			tags, length = s.appendTag(tags, line)
		case Name:
			length = jsonscalar.PlainLength(line)
			names = append(names, line[:length]...)
		case Position:
			position, length = jsonscalar.LeadingCount(line)
		}

		if length == 0 {
			return false
		}
		line = line[length:]
	}
	if line != b.stencil.end {
		return false
	}

	b.keys, b.names, b.values, b.tags = keys, names, values, tags
	b.rows = append(b.rows, row{keyEnd: len(keys), nameEnd: len(names), position: position})
	return true
}

// startsWith is strings.HasPrefix, but quicker for the one byte between the cells of a table.
func startsWith(text, prefix string) bool {
	if len(text) < len(prefix) {
		return false
	}
	if len(prefix) == 1 {
		return text[0] == prefix[0]
	}
	return text[:len(prefix)] == prefix
}

// appendSetting adds to a key the text up to the closer, and returns the length of that text.
// The closer is added too, so that two settings cannot run together.
func appendSetting(key []byte, text string, closer byte) ([]byte, int) {
	length := 0
	for length < len(text) && text[length] != closer {
		key = append(key, text[length])
		length++
	}
	return append(key, closer), length
}

// previous returns the row before the one at an index, where that one's key and name start.
func (b *Batch) previous(index int) row {
	if index == 0 {
		return row{}
	}
	return b.rows[index-1]
}

func (b *Batch) key(index int) []byte {
	return b.keys[b.previous(index).keyEnd:b.rows[index].keyEnd]
}

// isNamed reports whether the row at an index gives the name and the position of its run.
func (b *Batch) isNamed(index int) bool { return len(b.names) > 0 || b.rows[index].position > 0 }

func (b *Batch) name(index int) string {
	if len(b.allNames) < len(b.names) {
		b.allNames = string(b.names)
	}
	return b.allNames[b.previous(index).nameEnd:b.rows[index].nameEnd]
}

func (b *Batch) metrics(index int) []float64 {
	count := b.stencil.metrics
	return b.values[index*count : (index+1)*count]
}
