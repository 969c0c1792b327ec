package loadtest

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/sheet"
)

const (
	microsPerMilli = 1000
	nanosPerMicro  = 1000
)

const (
	// maxAmount keeps a length in milliseconds within an int64 once it is in microseconds.
	maxAmount = 1e15
	// maxRelativeSeconds bounds a time that counts from the start of a test. Larger ones must be dates.
	maxRelativeSeconds = 1e9
	// minNanosDigits is the fewest digits that a date has in nanoseconds since 1970.
	minNanosDigits = 18
	// maxEpochSeconds bounds a date in seconds since 1970. A larger one is in a finer unit.
	maxEpochSeconds = 1e11
)

var secondsWithFraction = parse.NewPattern(`:\d\d[.,]\d`)

// A row reads the fields of one line by name, whether the line is JSON or CSV.
// It keeps the first error, so that a tool's parser can read all its fields without checking each.
type row struct {
	// get returns a field's text, or "" if the line lacks the field.
	get func(name string) string
	// mark is the file's decimal mark.
	mark sheet.Mark
	err  error
}

// fail makes the line unusable. An earlier error stands.
func (r *row) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// reject fails because a field is missing, or does not hold what is wanted.
func (r *row) reject(name, wanted string) {
	text := r.get(name)
	if text == "" {
		r.fail(fmt.Errorf("%s is missing", name))
		return
	}
	r.fail(fmt.Errorf("%s is %.40q, not %s", name, text, wanted))
}

// amount reads a count or a length of time, which cannot be negative.
func (r *row) amount(name string) float64 {
	x, ok := r.mark.Number(r.get(name))
	if !ok || x < 0 || x >= maxAmount {
		r.reject(name, "a number of 0 or more")
		return 0
	}
	return x
}

// time reads a date, a time since 1970 in any unit, or seconds from any origin. It returns microseconds.
func (r *row) time(name string) int64 {
	text := r.get(name)

	// Nanoseconds since 1970 have more digits than a float64 keeps.
	if len(text) >= minNanosDigits {
		if nanos, err := strconv.ParseInt(text, 10, 64); err == nil {
			return nanos / nanosPerMicro
		}
	}
	if date, ok := parse.Time(text); ok {
		return date.UnixMicro()
	}

	x, isNumber := r.mark.Number(text)
	if date, ok := parse.Epoch(x); ok {
		return date.UnixMicro()
	}
	if !isNumber || math.Abs(x) >= maxRelativeSeconds {
		r.reject(name, "a time")
		return 0
	}
	return int64(math.Round(x * criteria.Second))
}

// hasWholeSeconds reports whether a time is written without a fraction of a second.
func (r *row) hasWholeSeconds(name string) bool {
	text := r.get(name)
	if strings.Contains(text, ":") {
		return !secondsWithFraction().MatchString(text)
	}

	x, _ := r.mark.Number(text)
	return x == math.Trunc(x) && x < maxEpochSeconds
}

// boolean reads true or false, in the spellings that tools and spreadsheets use.
func (r *row) boolean(name string) bool {
	switch strings.ToLower(r.get(name)) {
	case "true", "1", "yes":
		return true
	case "false", "0", "no":
		return false
	default:
		r.reject(name, "true or false")
		return false
	}
}
