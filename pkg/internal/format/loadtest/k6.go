package loadtest

import (
	"errors"
	"math"
)

// k6Iteration is the type of k6's whole user journeys. They are made of requests
// that are listed too, so counting both would count the same work twice.
const k6Iteration = "iteration"

// k6Tool reads what `k6 run --out json` and `--out csv` write: one line for each point of each metric.
var k6Tool = &tool{
	name:       "k6",
	isJSON:     isK6JSON,
	columns:    []string{"metric_name", "timestamp", "metric_value"},
	headerHint: "ti",
	nearMiss:   k6NearMiss,
	onRequest:  []string{k6Iteration},
	parse:      parseK6,
}

// k6Fields names the parts of a point, which k6 spells differently in JSON and in CSV.
type k6Fields struct {
	metric, time, value, ok, name string
}

var (
	k6JSONFields = k6Fields{
		metric: "metric",
		time:   "data.time",
		value:  "data.value",
		ok:     "data.tags.expected_response",
		name:   "data.tags.name",
	}
	k6CSVFields = k6Fields{
		metric: "metric_name",
		time:   "timestamp",
		value:  "metric_value",
		ok:     "expected_response",
		name:   "name",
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
		return parseK6Point(r, &k6JSONFields)
	default:
		return parseK6Point(r, &k6CSVFields)
	}
}

// parseK6Point reads the three metrics that give the load and the operations, and ignores the rest.
func parseK6Point(r *row, fields *k6Fields) event {
	switch r.get(fields.metric) {
	case "vus":
		at := r.time(fields.time)
		users := r.amount(fields.value)
		return event{hasLevel: true, level: level{at: at, until: at, users: users}}

	case "http_req_duration":
		op := parseK6Duration(r, fields)
		op.ok = r.boolean(fields.ok)
		op.kind = r.get(fields.name)
		return event{hasOp: true, op: op}

	case "iteration_duration":
		op := parseK6Duration(r, fields)
		op.ok = true
		op.kind = k6Iteration
		return event{hasOp: true, op: op}

	case "":
		r.reject(fields.metric, "a metric")
	}
	return event{}
}

// parseK6Duration reads the times of an operation. k6 gives its end, and its length in milliseconds.
func parseK6Duration(r *row, fields *k6Fields) operation {
	end := r.time(fields.time)
	length := math.Round(microsPerMilli * r.amount(fields.value))
	return operation{start: end - int64(length), end: end}
}
