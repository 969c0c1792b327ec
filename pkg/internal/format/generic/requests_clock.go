package generic

import (
	"math"
	"strings"
	"time"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/plain"
	"bx/pkg/record"
)

// An interval is when a request ran, in seconds. A bound that is not known is NaN.
type interval struct {
	start, end float64
}

func (i interval) length() float64 { return i.end - i.start }

func (i interval) isKnown() bool { return !math.IsNaN(i.length()) }

// mayBeInDays reports whether the interval is less than a day of this century, as spreadsheets count days.
func (i interval) mayBeInDays() bool {
	const (
		year2000 = 36526
		year2100 = 73051
	)
	return i.start >= year2000 && i.end < year2100 && i.length() < 1
}

// including returns the interval widened to the known bounds of another.
func (i interval) including(other interval) interval {
	if other.start < i.start {
		i.start = other.start
	}
	if other.end > i.end {
		i.end = other.end
	}
	return i
}

// A clock names the fields that tell when a row's request ran: a start, and an end or else a duration.
type clock struct {
	start, end, duration string
	// isRelative says that the start and end are plain numbers, counted from any moment.
	isRelative bool
	// assumesSeconds says that those numbers have no unit.
	assumesSeconds bool
}

// momentName matches the words with what may stand around them, as in "request_start_time_ms" and "startedAt".
func momentName(words string) parse.Pattern {
	const (
		before = `(?:(?:request|req|client|t|ts|time|timestamp)[_ .-]?)?`
		after  = `(?:[_ .-]?(?:time|ts|timestamp|at|epoch|unix|utc))*(?:_(?:ns|us|ms|s|sec|seconds))?`
	)
	return parse.NewPattern(`(?i)^(?:\w+\.)?` + before + `(?:` + words + `)` + after + `$`)
}

var (
	startName = momentName(`start(?:ed)?|begin|launch(?:ed)?|arriv(?:al|ed)|submit(?:ted)?|t0`)
	endName   = momentName(`end(?:ed)?|finish(?:ed)?|stop(?:ped)?|t1`)
	// These are a start and an end only if they hold dates, since "send_time" may be how long sending took.
	datedStartName = momentName(`sen[dt]|issued?|created|timestamp|time|ts`)
	datedEndName   = momentName(`complet(?:ed?|ion)|done|receive[d]?|recv|response`)
	// latencyName matches the names of a request's whole duration.
	latencyName = parse.NewPattern(`(?i)^(?:(?:request|req|total|e2e)[_ .-]?)?` +
		`(?:latency|duration|elapsed|e2el?|response[_ .-]?time|total[_ .-]?time)(?:_(?:ns|us|ms|s|sec|seconds))?$`)
)

func isDurationName(name string) bool {
	lower := strings.ToLower(name)
	return latencyName().MatchString(name) || strings.Contains(lower, "latency") || strings.HasPrefix(lower, "ttft")
}

// findClock finds the clock's fields in a row. It returns the zero clock if there is none.
func findClock(row *record.Run) clock {
	fields := fieldsOf(row)
	var c clock
	c.start = findMoment(fields, startName, datedStartName)
	if c.start == "" {
		return c
	}

	c.isRelative = !isDate(fields.Get(c.start))
	c.end = findMoment(fields, endName, datedEndName)
	if c.end != "" && isDate(fields.Get(c.end)) != c.isRelative {
		c.assumesSeconds = c.isRelative && timeUnit(row, c.start) == ""
		return c
	}

	// Without an end, only a date is surely a start.
	if c.isRelative {
		return clock{}
	}
	c.end = ""
	for _, metric := range row.Metrics {
		if latencyName().MatchString(metric.Key) && timeUnit(row, metric.Key) != "" {
			c.duration = metric.Key
			break
		}
	}
	return c
}

// findMoment returns the first field with the name, or else the first with the dated name that holds a date.
func findMoment(fields record.Fields, name, datedName parse.Pattern) string {
	for _, field := range fields {
		if name().MatchString(field.Key) && !math.IsNaN(seconds(field.Value, "")) {
			return field.Key
		}
	}
	for _, field := range fields {
		if datedName().MatchString(field.Key) && isDate(field.Value) && !isMeasuredTime(field.Key) {
			return field.Key
		}
	}
	return ""
}

// findUnreadStart returns the name of a start whose value cannot be read, or "".
func findUnreadStart(row *record.Run) string {
	for _, field := range fieldsOf(row) {
		if startName().MatchString(field.Key) && math.IsNaN(seconds(field.Value, "")) {
			return field.Key
		}
	}
	return ""
}

// isMeasuredTime finds "time_ns", whose values may be as large as dates.
func isMeasuredTime(name string) bool { return strings.EqualFold(name, "time_ns") }

func (c clock) hasEnd() bool { return c.end != "" || c.duration != "" }

// read returns when a row's request ran.
func (c clock) read(row *record.Run) interval {
	span := interval{start: moment(row, c.start), end: moment(row, c.end)}
	if length, found := row.Metrics.Lookup(c.duration); found {
		inSeconds, _ := unit.Convert(length, timeUnit(row, c.duration), "s")
		span.end = span.start + inSeconds
	}
	return span
}

// moment returns the named field of a row in seconds, or NaN.
func moment(row *record.Run, name string) float64 {
	if name == "" {
		return math.NaN()
	}

	value := row.Meta.Get(name)
	if x, isMetric := row.Metrics.Lookup(name); isMetric {
		value = record.Number(x)
	} else if value.Absent() {
		value = row.Config.Get(name)
	}
	return seconds(value, timeUnit(row, name))
}

// timeUnit returns the unit of time that a field has, or "".
func timeUnit(row *record.Run, name string) string {
	unitName := row.Units.Get(name)
	if unitName == "" {
		_, unitName = plain.SplitUnit(name)
	}
	if !unit.IsTime(unitName) {
		return ""
	}
	return unitName
}

// seconds reads a date or a number. A number without a unit is a time since 1970 if it can be, and else is in seconds.
func seconds(value record.Value, unitName string) float64 {
	x, isNumber := value.Float()
	if isNumber && unitName != "" {
		x, _ = unit.Convert(x, unitName, "s")
		return x
	}

	if t, found := dateOf(value); found {
		return float64(t.UnixNano()) / float64(time.Second)
	}
	return x
}

func dateOf(value record.Value) (time.Time, bool) {
	text := value.String()
	if x, isNumber := parse.Number(text); isNumber {
		return parse.Epoch(x)
	}
	return parse.Time(text)
}

func isDate(value record.Value) bool {
	_, found := dateOf(value)
	return found
}
