package loadtest

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/sheet"
)

// An event is what one line of a tool's output says: an operation, the load at some time, or both.
type event struct {
	isOp       bool
	start, end int64
	ok         bool
	kind, user string

	hasLevel bool
	level    level
}

// A level is the load at a time: a number of users, or the name of an attack.
type level struct {
	at    int64
	users float64
	name  string
	// seq numbers an attack's requests, and until is when the operation that showed the level ended.
	seq   float64
	until int64
}

// A row gives a line's fields by name, "" for those that it lacks.
type row struct {
	get  func(name string) string
	mark sheet.Mark
	err  error
}

// A tool is one kind of output.
type tool struct {
	name string
	// keys are fields that tell its JSON, and columns its CSV.
	keys, columns []string
	// byRate says that the load is a rate of requests, not a number of users.
	byRate bool
	parse  func(*row) event
}

// k6Iteration is the type of k6's whole user journeys, which count only on request.
const k6Iteration = "iteration"

var (
	vegeta = &tool{name: "vegeta", keys: []string{"bytes_in", "code", "latency", "timestamp"}, byRate: true, parse: parseVegeta}
	tools  = []*tool{
		{name: "k6", keys: []string{"metric", "type", "data"}, columns: []string{"metric_name", "timestamp", "metric_value"}, parse: parseK6},
		vegeta,
		{name: "jmeter", columns: []string{"timeStamp", "elapsed", "success"}, parse: parseJMeter},
		{name: "ops", keys: []string{"t0", "t1", "ok", "load"}, columns: []string{"t0", "t1", "ok", "load"}, parse: parsePlain},
	}
	vegetaColumns = []string{"timestamp", "code", "latency", "bytes_out", "bytes_in", "error", "body", "attack", "seq"}
	vegetaRow     = regexp.MustCompile(`(?m)^ *"?\d{18,19}"? *[,;\t] *"?\d{1,3}"? *[,;\t] *"?\d+"? *[,;\t] *"?\d+"? *[,;\t] *"?\d+"? *[,;\t]`)
)

func (r *row) fail(name, want string) {
	if text := r.get(name); r.err == nil && text == "" {
		r.err = fmt.Errorf("%s is missing", name)
	} else if r.err == nil {
		r.err = fmt.Errorf("%s is %.40q, not %s", name, text, want)
	}
}

// amount reads a number that is not negative, and is small enough to be a time.
func (r *row) amount(name string) float64 {
	x, _ := r.mark.Number(r.get(name))
	if !(x >= 0 && x < 1e15) {
		r.fail(name, "a number of 0 or more")
		return 0
	}
	return x
}

// time reads a date, an epoch in any unit, or seconds from any origin.
func (r *row) time(name string) int64 {
	text := r.get(name)
	// Nanoseconds since 1970 have more digits than a float.
	if nanos, err := strconv.ParseInt(text, 10, 64); len(text) > 17 && err == nil {
		return nanos / 1000
	}
	if t, ok := parse.Time(text); ok {
		return t.UnixMicro()
	}
	x, _ := r.mark.Number(text)
	if t, ok := parse.Epoch(x); ok {
		return t.UnixMicro()
	}
	if !(math.Abs(x) < 1e9) {
		r.fail(name, "a time")
		return 0
	}
	return int64(math.Round(x * 1e6))
}

func (r *row) truth(name string) bool {
	switch strings.ToLower(r.get(name)) {
	case "true", "1", "yes":
		return true
	case "false", "0", "no":
	default:
		r.fail(name, "true or false")
	}
	return false
}

func parseK6(r *row) (e event) {
	names := [...]string{"metric_name", "timestamp", "metric_value", "expected_response", "name"}
	if kind := r.get("type"); kind == "Point" {
		names = [...]string{"metric", "data.time", "data.value", "data.tags.expected_response", "data.tags.name"}
	} else if kind == "Metric" {
		return e
	}
	switch metric := r.get(names[0]); metric {
	case "vus":
		at := r.time(names[1])
		e.hasLevel, e.level = true, level{at: at, until: at, users: r.amount(names[2])}
	case "http_req_duration", "iteration_duration":
		e.isOp, e.end, e.ok, e.kind = true, r.time(names[1]), true, k6Iteration
		if e.start = e.end - int64(math.Round(1000*r.amount(names[2]))); metric == "http_req_duration" {
			e.ok, e.kind = r.truth(names[3]), r.get(names[4])
		}
	case "":
		r.fail(names[0], "a metric")
	}
	return e
}

func parseVegeta(r *row) event {
	start, code := r.time("timestamp"), r.amount("code")
	e := event{isOp: true, start: start, end: start + int64(math.Round(r.amount("latency")/1000)), ok: code >= 200 && code < 400, kind: "request", hasLevel: true}
	seq, _ := r.mark.Number(r.get("seq"))
	e.level = level{at: start, until: e.end, name: r.get("attack"), seq: seq}
	return e
}

func parseJMeter(r *row) event {
	start := r.time("timeStamp")
	e := event{isOp: true, start: start, end: start + int64(1000*r.amount("elapsed")), ok: r.truth("success"), kind: r.get("label"), user: r.get("threadName"), hasLevel: true}
	threads := "allThreads"
	if r.get(threads) == "" && r.get("grpThreads") != "" {
		threads = "grpThreads"
	}
	// JMeter counts its threads when a sample ends.
	e.level = level{at: e.end, until: e.end, users: r.amount(threads)}
	return e
}

func parsePlain(r *row) event {
	e := event{isOp: true, start: r.time("t0"), end: r.time("t1"), ok: r.truth("ok"), kind: r.get("type"), user: r.get("user"), hasLevel: true}
	if e.level = (level{at: e.start, until: e.end, users: r.amount("load")}); e.end < e.start && r.err == nil {
		r.err = errors.New("t1 is before t0")
	}
	return e
}

// A layout is a tool's output as JSON, as CSV with a header, or as vegeta's CSV without one.
type layout struct {
	*tool
	isJSON bool
	table  *sheet.Layout
}

func recognise(head []byte) *layout {
	start := bytes.TrimLeft(head, " \t\r\n[")
	if bytes.HasPrefix(start, []byte("{")) {
		// vegeta's first line may be longer than the head, so its keys are looked for as text.
		for _, t := range tools {
			if t.keys != nil && hasKeys(start, t.keys) {
				return &layout{tool: t, isJSON: true}
			}
		}
		return nil
	}
	if vegetaRow.Match(head[:min(len(head), 1024)]) && !bytes.Contains(head[:vegetaRow.FindIndex(head)[0]], []byte("timestamp")) {
		return &layout{tool: vegeta}
	}
	lower := bytes.ToLower(head[:min(len(head), 2048)])
	for _, t := range tools {
		if t.columns == nil || !bytes.Contains(lower, bytes.ToLower([]byte(t.columns[1][:2]))) {
			continue
		}
		if table := sheet.Sniff(head); table != nil && table.Column(t.columns[0]) >= 0 && table.Column(t.columns[1]) >= 0 && table.Column(t.columns[2]) >= 0 {
			return &layout{tool: t, table: table}
		}
	}
	return nil
}

func hasKeys(text []byte, keys []string) bool {
	text = text[:min(len(text), 1024)]
	has := func(word string) bool {
		// Quotes are everywhere, so the search for the bare word goes first.
		return bytes.Contains(text, []byte(word)) && bytes.Contains(text, []byte(`"`+word+`"`))
	}
	return !slices.ContainsFunc(keys, func(key string) bool { return !has(key) }) && (keys[0] != "metric" || has("Metric") || has("Point"))
}

// IsOperations reports whether a file starts like a load tool's list of operations.
func IsOperations(head []byte) bool { return recognise(head) != nil }
