package generic

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// percentiles are the figures that each column gives besides its mean.
var percentiles = []struct {
	suffix   string
	quantile float64
}{
	{suffix: "_median", quantile: 0.5},
	{suffix: "_p90", quantile: 0.9},
	{suffix: "_p95", quantile: 0.95},
	{suffix: "_p99", quantile: 0.99},
}

var (
	// idName matches names such as "request_id", "userId" and "seq".
	idName = parse.NewPattern(`(?:^|[_ .-])(?i:id|uuid|idx|index|seq|no|nr|number|port)$|[a-z]I[Dd]$|` +
		`^(?i:i|row|req|request|worker|thread|client|user|session|(?:request|req|trace|user|session)id)$`)
	// contentName matches the names of what a request sent or got back.
	contentName = parse.NewPattern(`(?i)(?:^|_)(?:prompt|response|text|question|answer|body|output|input)$`)
	// loadName matches the names of numbers that say how much load was offered.
	loadName = parse.NewPattern(
		`(?i)^(?:(?:max|num|target|request)[_ .-]?)?(?:concurrency|rate|qps|threads|users|clients|workers|vus)$`)
	// amountName matches names such as "prompt_tokens", "input_len" and "bytes".
	amountName = parse.NewPattern(
		`(?i)tokens|token[_ .-]?count|bytes|length|size|(?:\b|_)(?:len|toks?|chars|[io]sl)(?:\b|_)`)
	// speedName matches what makes a time or a rate of such a name, as in "tokens_per_s".
	speedName = parse.NewPattern(`(?i)(?:\b|_)per(?:\b|_)|persec|/|time|latency|rate|throughput`)
	// tokenName matches the amounts that are the length of a request or of its answer.
	tokenName = parse.NewPattern(
		`(?i)^(?:num_|n_)?(?:prompt|input|output|generat(?:ion|ed)|completion)_(?:tokens|len)$`)
)

// summary returns the run that the requests make up.
func (s *requestSet) summary() *record.Run {
	s.failUnfinished()
	failures := lists.Filter(s.failed, func(failed bool) bool { return failed })
	run := &record.Run{Requests: len(s.failed), Errors: len(failures)}
	allFailed := run.Errors == run.Requests

	for _, text := range s.texts {
		if allFailed || !text.Value.onlyFailed {
			addTextColumn(run, text.Key, text.Value)
		}
	}
	for _, field := range s.chosen {
		run.Config.Set(field.Key, field.Value)
	}
	for _, number := range s.numbers {
		s.addNumberColumn(run, number.Key, number.Value)
	}

	if allFailed {
		scan.Fail(run, "%s failed, and none succeeded", phrase.Count(run.Errors, "request"))
		return run
	}
	s.addTiming(run)
	if len(run.Metrics) == 0 {
		scan.Fail(run, "no column measures its requests")
	}
	return run
}

// failUnfinished counts a request that has no end as failed, in a table whose others have one.
func (s *requestSet) failUnfinished() {
	if !slices.ContainsFunc(s.intervals, interval.isKnown) {
		return
	}

	for i, span := range s.intervals {
		if !math.IsNaN(span.start) && math.IsNaN(span.end) {
			s.failed[i] = true
		}
	}
}

// addTextColumn makes a setting of a text that all requests share, and warns of one that seems to part them.
func addTextColumn(run *record.Run, name string, c *textColumn) {
	if idName().MatchString(name) || contentName().MatchString(name) || isOutcomeName(name) {
		return
	}

	values := len(c.distinct)
	if values == 1 {
		run.Config.Set(name, c.last)
		return
	}

	// A setting keeps its value for many rows on end. What belongs to a request changes all the time.
	const minRowsPerValue = 3
	if values > maxSettingValues || c.rows < minRowsPerValue*values {
		return
	}
	flag := record.Flag{Type: record.FlagNote, Fix: "bx-scan --per-request --config " + phrase.ShellWord(name)}
	if c.stretches == values {
		flag.Type = record.FlagMixed
		flag.Basis = record.BasisKeys
	}
	flag.Message = fmt.Sprintf("requests that differ in %s are pooled; `%s` parts them", name, flag.Fix)
	run.Flags = append(run.Flags, flag)
}

// finishName matches the names under which a server says why its answer ended.
var finishName = parse.NewPattern(`(?i)^(?:finish|stop)_reason$`)

func isOutcomeName(name string) bool {
	return errorName().MatchString(name) || httpStatusName().MatchString(name) || finishName().MatchString(name)
}

// addNumberColumn adds the figures of a column, unless it measures nothing.
func (s *requestSet) addNumberColumn(run *record.Run, name string, c *numberColumn) {
	present := slices.DeleteFunc(slices.Clone(c.values), math.IsNaN)
	switch {
	case len(present) == 0 || idName().MatchString(name) || httpStatusName().MatchString(name):
		return
	case s.isClockColumn(name) || holdsMoments(name, c.unit, present) || s.isCounter(name, c):
		return
	case loadName().MatchString(name) && slices.Min(present) == slices.Max(present):
		run.Config.Set(name, record.Number(present[0]))
		run.Roles.Set(name, record.RoleLoad)
		return
	}

	values := s.succeeded(c)
	if len(values) == 0 {
		return
	}
	added := addFigures(run, name, values, c.unit)
	if describesWork(name, c.unit) {
		run.Ungraded = append(run.Ungraded, added...)
	}
	if tokenName().MatchString(name) {
		run.Meta.Set(name, record.Number(math.Round(stats.Mean(values))))
		run.Roles.Set(name, record.RoleLength)
	}
}

// addFigures adds the mean and the percentiles of the values, and returns their names.
func addFigures(run *record.Run, name string, values []float64, unitName string) []string {
	names := []string{name + "_mean"}
	run.AddMetric(name+"_mean", stats.Mean(values), unitName)
	for _, p := range percentiles {
		names = append(names, name+p.suffix)
		run.AddMetric(name+p.suffix, stats.Quantile(values, p.quantile), unitName)
	}
	return names
}

// describesWork reports whether a column says what was asked, and not how well it was done.
func describesWork(name, unitName string) bool {
	isSpeed := unit.IsTime(unitName) || unit.IsRate(unitName) || speedName().MatchString(name)
	return loadName().MatchString(name) || (amountName().MatchString(name) && !isSpeed)
}

// isCounter reports whether a column numbers the rows, from 0 or from 1.
func (s *requestSet) isCounter(name string, c *numberColumn) bool {
	mayMeasure := c.unit != "" || unit.Better(name, "") != "" || len(s.numbers) == 1
	if mayMeasure || len(c.values) < 2 || c.values[0] > 1 {
		return false
	}

	for i, x := range c.values {
		if x != c.values[0]+float64(i) {
			return false
		}
	}
	return true
}

// holdsMoments reports whether a column holds times since 1970. Unlike durations
// in nanoseconds, which may be as large, they all lie within a few days.
func holdsMoments(name, unitName string, values []float64) bool {
	const maxSpread = 0.001

	low := slices.Min(values)
	_, isEpoch := parse.Epoch(low)
	isClose := slices.Max(values)-low < maxSpread*low
	return isEpoch && isClose && !latencyName().MatchString(name) && !describesWork(name, unitName)
}

// isClockColumn reports whether a column says when requests started or ended.
func (s *requestSet) isClockColumn(name string) bool {
	isBound := name == s.clock.start || name == s.clock.end
	return isBound && s.keepsTime()
}

// keepsTime reports whether the requests that succeeded end after they start. If
// they do not, the clock's columns only have the names of a start and an end.
func (s *requestSet) keepsTime() bool {
	for i, span := range s.intervals {
		if !s.failed[i] && span.end < span.start {
			return false
		}
	}
	return true
}

// addTiming adds when the run began, and the rate of successful requests from the first start to the last end.
func (s *requestSet) addTiming(run *record.Run) {
	var durations []float64
	whole := interval{start: math.Inf(1), end: math.Inf(-1)}
	for i, span := range s.intervals {
		whole = whole.including(span)
		if !s.failed[i] && span.isKnown() {
			durations = append(durations, span.length())
		}
	}

	if began, isEpoch := parse.Epoch(whole.start); isEpoch {
		run.Time = parse.Stamp(began)
	}
	if len(durations) == 0 && s.unreadStart != "" {
		addNote(run, "there is no request_throughput, as %s is not written like 2026-03-01T10:00:00", s.unreadStart)
	}
	if len(durations) == 0 || whole.length() <= 0 {
		return
	}
	if !s.keepsTime() {
		addNote(run, "there is no request_throughput, as %s is before %s in some rows", s.clock.end, s.clock.start)
		return
	}

	if s.clock.assumesSeconds && whole.mayBeInDays() {
		addNote(run, "there is no request_throughput, as %s seems to hold a spreadsheet's day numbers", s.clock.start)
		return
	}

	if len(run.Metrics) == len(run.Ungraded) {
		addFigures(run, "request_latency", durations, "s")
	}
	run.AddMetric("request_throughput", float64(run.Requests-run.Errors)/whole.length(), "req/s")
	if s.clock.assumesSeconds {
		const message = "request_throughput takes %s and %s to be in seconds; a name such as start_ms gives the unit"
		addNote(run, message, s.clock.start, s.clock.end)
	}
}

func addNote(run *record.Run, format string, args ...any) {
	run.Flags = append(run.Flags, record.Flag{Type: record.FlagNote, Message: fmt.Sprintf(format, args...)})
}
