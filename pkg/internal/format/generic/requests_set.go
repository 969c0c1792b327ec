package generic

import (
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// A requestSet gathers the rows of one run, column by column.
type requestSet struct {
	// chosen holds the settings that the user named with --config.
	chosen record.Fields
	// failed and intervals have an element for each row.
	failed    []bool
	intervals []interval
	clock     clock
	// unreadStart names a start that is neither a date nor a number.
	unreadStart string

	numbers record.Map[*numberColumn]
	texts   record.Map[*textColumn]
}

// A numberColumn holds a value for each row up to the last that has one, with NaN for those that have none.
type numberColumn struct {
	unit   string
	values []float64
}

// A textColumn describes the values that a text takes in the requests that succeeded.
type textColumn struct {
	last record.Value
	// distinct holds the different values, up to one more than maxSettingValues.
	distinct []string
	// stretches counts the sequences of rows that have one value.
	stretches int
	rows      int
	// onlyFailed says that no request has succeeded yet, so the column describes those that failed.
	onlyFailed bool
}

// maxSettingValues is the most different values that a text may have to be taken for a setting.
const maxSettingValues = 16

func (s *requestSet) add(row *record.Run) {
	// The first requests may have failed, and so lack an end.
	if !s.clock.hasEnd() && len(s.failed) < sampledRows {
		s.clock = findClock(row)
		s.unreadStart = findUnreadStart(row)
	}

	span := s.clock.read(row)
	failed := requestFailed(row) || (len(row.Metrics) == 0 && !span.isKnown())
	for _, metric := range row.Metrics {
		s.addNumber(metric.Key, metric.Value, row.Units.Get(metric.Key))
	}
	for _, field := range row.Config {
		s.addText(field.Key, field.Value, failed)
	}

	s.failed = append(s.failed, failed)
	s.intervals = append(s.intervals, span)
}

func (s *requestSet) addNumber(name string, x float64, unitName string) {
	c := s.numbers.Get(name)
	if c == nil {
		c = &numberColumn{unit: unitName}
		s.numbers.Set(name, c)
	}

	converted, convertible := unit.Convert(x, unitName, c.unit)
	if !convertible {
		s.addNumber(name+" ("+unitName+")", x, unitName)
		return
	}
	for len(c.values) < len(s.failed) {
		c.values = append(c.values, math.NaN())
	}
	c.values = append(c.values, converted)
}

// addText counts a failed request's text only until one succeeds, so that a run without any keeps its settings.
func (s *requestSet) addText(name string, value record.Value, failed bool) {
	c := s.texts.Get(name)
	switch {
	case c == nil || (c.onlyFailed && !failed):
		c = &textColumn{onlyFailed: failed}
		s.texts.Set(name, c)
	case failed && !c.onlyFailed:
		return
	}

	text := value.String()
	if c.rows == 0 || text != c.last.String() {
		c.stretches++
	}
	if len(c.distinct) <= maxSettingValues && !slices.Contains(c.distinct, text) {
		c.distinct = append(c.distinct, text)
	}
	c.last = value
	c.rows++
}

// succeeded returns a column's values in the requests that did not fail.
func (s *requestSet) succeeded(c *numberColumn) []float64 {
	var values []float64
	for i, x := range c.values {
		if !s.failed[i] && !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	return values
}

var (
	// httpStatusName matches names such as "status", "http_code" and "responseCode".
	httpStatusName = parse.NewPattern(`(?i)^(?:(?:http|resp|response)[_ .-]?)?(?:status(?:[_ .-]?code)?|code)$`)
	// errorName matches names such as "error" and "error_msg".
	errorName = parse.NewPattern(`(?i)^(?:err|error|exception)(?:[_ .-]?(?:msg|message|code|type|text))?$`)
	// noError holds what a column of errors says of a request that has none.
	noError = []string{"false", "none", "nil", "<nil>", "no", "ok"}
)

// The HTTP statuses that say that a request failed.
const (
	firstHTTPError = 400
	lastHTTPError  = 599
)

// requestFailed adds to the ways in which any run fails those that are sure only of a
// request: a bare "code" of 500, an error's type, or a negative time in place of a measurement.
func requestFailed(row *record.Run) bool {
	if row.Failed() {
		return true
	}

	for _, metric := range row.Metrics {
		if metric.Value < 0 && isDurationName(metric.Key) {
			return true
		}
	}
	return slices.ContainsFunc(fieldsOf(row), tellsOfFailure)
}

func tellsOfFailure(field record.Entry[record.Value]) bool {
	code, isNumber := field.Value.Float()
	if isNumber {
		return code >= firstHTTPError && code <= lastHTTPError && httpStatusName().MatchString(field.Key)
	}
	return errorName().MatchString(field.Key) && !slices.Contains(noError, strings.ToLower(field.Value.String()))
}

// fieldsOf returns all that a row holds, whatever its reader took each field for.
func fieldsOf(row *record.Run) record.Fields {
	fields := slices.Concat(row.Meta, row.Config)
	for _, metric := range row.Metrics {
		fields = append(fields, record.Entry[record.Value]{Key: metric.Key, Value: record.Number(metric.Value)})
	}
	return fields
}
