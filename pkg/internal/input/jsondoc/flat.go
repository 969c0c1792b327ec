package jsondoc

import "bx/pkg/internal/base/jsonscalar"

// A Scalar is one member of a flat object.
type Scalar struct {
	Key string
	// Text is the value as it was written, without quotes.
	Text string
	// IsNumber says that the value is the number in Number.
	IsNumber bool
	Number   float64
}

// AppendFlat is a shortcut for the commonest line: an object of numbers and
// strings without escapes. It reports false for anything else, valid or not.
func AppendFlat(dst []Scalar, line string) ([]Scalar, bool) {
	start, i := len(dst), 0
	// next returns the next byte that is not a space, or 0.
	next := func() byte {
		for ; i < len(line); i++ {
			if c := line[i]; c != ' ' {
				i++
				return c
			}
		}
		return 0
	}
	quoted := func() (string, bool) {
		for from := i; i < len(line) && line[i] >= ' ' && line[i] != '\\'; i++ {
			if line[i] == '"' {
				i++
				return line[from : i-1], true
			}
		}
		return "", false
	}
	for separator := byte('{'); next() == separator && next() == '"'; separator = ',' {
		key, ok := quoted()
		if !ok || next() != ':' {
			break
		}
		member := Scalar{Key: key}
		if next() == '"' {
			member.Text, ok = quoted()
		} else {
			var length int
			member.Number, length = jsonscalar.LeadingNumber(line[i-1:])
			member.Text, member.IsNumber, ok, i = line[i-1:i-1+length], true, length > 0, i-1+length
		}
		if !ok {
			break
		}
		dst = append(dst, member)
		end := i
		if next() == '}' && i == len(line) {
			return dst, true
		}
		i = end
	}
	return dst[:start], false
}
