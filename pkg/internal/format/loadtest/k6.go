package loadtest

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"bx/pkg/internal/format/loadtest/criteria"
)

// k6Iteration is the name by which a user asks for k6's whole iterations.
const k6Iteration = "iteration"

// k6Tool reads what `k6 run --out json` and `--out csv` write: one line for each point of each metric.
var k6Tool = &tool{
	name:       "k6",
	isJSON:     isK6JSON,
	columns:    []string{"metric_name", "timestamp", "metric_value"},
	headerHint: "ti",
	nearMiss:   k6NearMiss,
	hasScript:  true,
	// k6 counts its users every second, even while the system hangs.
	longestPause: 10 * criteria.Second,
	newParser:    func() parser { return parseK6 },
}

// k6Fields names the parts of a point, which k6 spells differently in JSON and in CSV.
type k6Fields struct {
	metric, time, value string
	// These are tags of a request or a check.
	expected, status, name, url, check, group string
	// instance holds the tags of a count of users, which differ only between the instances of a distributed test.
	instance string
	// cutsTimes says that a time without a fraction has lost it.
	cutsTimes bool
}

var (
	k6JSONFields = k6Fields{
		metric:   "metric",
		time:     "data.time",
		value:    "data.value",
		expected: "data.tags.expected_response",
		status:   "data.tags.status",
		name:     "data.tags.name",
		url:      "data.tags.url",
		check:    "data.tags.check",
		group:    "data.tags.group",
		instance: "data.tags",
	}
	k6CSVFields = k6Fields{
		metric:    "metric_name",
		time:      "timestamp",
		value:     "metric_value",
		expected:  "expected_response",
		status:    "status",
		name:      "name",
		url:       "url",
		check:     "check",
		group:     "group",
		instance:  "extra_tags",
		cutsTimes: true,
	}
)

func isK6JSON(start []byte) bool {
	if !hasQuoted(start, "metric", "type", "data") {
		return false
	}
	return hasQuoted(start, "Metric") || hasQuoted(start, "Point")
}

func k6NearMiss(head []byte) error {
	if hasAll(head, `"root_group"`) || hasAll(head, `"metrics"`, `"http_req_duration"`) {
		return errors.New("this is k6's summary, which has no operations; run k6 with `--out json=FILE`")
	}
	return nil
}

func parseK6(r *row) event {
	switch r.get("type") {
	case "Metric":
		// This line only declares a metric.
		return event{}
	case "Point":
		return k6Point{row: r, fields: &k6JSONFields}.parse()
	default:
		return k6Point{row: r, fields: &k6CSVFields}.parse()
	}
}

// A k6Point is a line that holds one value of one metric.
type k6Point struct {
	*row
	fields *k6Fields
}

// parse reads the metrics that give the load and what became of it, and ignores the rest.
func (p k6Point) parse() event {
	var op operation
	switch p.get(p.fields.metric) {
	case "vus":
		return event{hasLevel: true, level: p.users()}
	case "http_req_duration":
		op = p.request(p.httpSucceeded())
	case "grpc_req_duration":
		op = p.request(p.grpcSucceeded())
	case "iteration_duration":
		op = p.timed(criteria.Iteration, k6Iteration)
		op.ok = true
	case "checks":
		op = p.instant(criteria.Check, p.get(p.fields.check))
		op.ok = p.amount(p.fields.value) > 0
	case "dropped_iterations":
		op = p.instant(criteria.Drop, "")
		op.dropped = int32(min(p.amount(p.fields.value), math.MaxInt32))
	case "":
		p.reject(p.fields.metric, "a metric")
		return event{}
	default:
		return event{}
	}
	return event{hasOp: true, op: op}
}

func (p k6Point) users() level {
	at := p.time(p.fields.time)
	return level{
		at:           at,
		since:        at,
		until:        at,
		users:        p.amount(p.fields.value),
		worker:       worker{host: p.get(p.fields.instance)},
		wholeSeconds: p.lostFraction(),
	}
}

func (p k6Point) lostFraction() bool {
	return p.fields.cutsTimes && p.hasWholeSeconds(p.fields.time)
}

// instant reads something that happened at the point's time.
func (p k6Point) instant(class criteria.Class, kind string) operation {
	at := p.time(p.fields.time)
	if p.lostFraction() {
		// It happened within the second that is named, and so is known to be over only at the next.
		at += criteria.Second
	}
	return operation{start: at, end: at, class: class, kind: kind}
}

// timed reads something that ended at the point's time, and whose value is its length in milliseconds.
func (p k6Point) timed(class criteria.Class, kind string) operation {
	op := p.instant(class, kind)
	op.start -= int64(math.Round(microsPerMilli * p.amount(p.fields.value)))
	return op
}

func (p k6Point) request(succeeded bool) operation {
	name := p.get(p.fields.name)
	if name == "" {
		name = p.get(p.fields.url)
	}

	op := p.timed(criteria.Operation, cmp.Or(name, anyRequest))
	op.ok = succeeded

	group := p.get(p.fields.group)
	op.isSetup = strings.HasPrefix(group, "::setup") || strings.HasPrefix(group, "::teardown")
	return op
}

// httpSucceeded takes the script's own judgement of a response. Where that is turned off, the status decides.
func (p k6Point) httpSucceeded() bool {
	if p.get(p.fields.expected) == "" && p.get(p.fields.status) != "" {
		return isHTTPSuccess(p.amount(p.fields.status))
	}
	return p.boolean(p.fields.expected)
}

// grpcSucceeded reads a gRPC status, of which only 0 is a success.
func (p k6Point) grpcSucceeded() bool {
	return strings.EqualFold(p.get(p.fields.status), "OK") || p.amount(p.fields.status) == 0
}
