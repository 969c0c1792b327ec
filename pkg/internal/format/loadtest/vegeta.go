package loadtest

import (
	"errors"
	"math"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/sheet"
)

// vegetaTool reads what `vegeta encode` writes, as JSON or CSV: one line for each
// request, with times in nanoseconds. An attack sends requests at a set rate.
var vegetaTool = &tool{
	name:      "vegeta",
	isJSON:    isVegetaJSON,
	nearMiss:  vegetaNearMiss,
	byRate:    true,
	aliases:   vegetaAliases,
	newParser: func() parser { return parseVegeta },
}

// vegetaColumns names the first columns of vegeta's CSV, which has no header.
var vegetaColumns = []string{
	"timestamp", "code", "latency", "bytes_out", "bytes_in", "error", "body", "attack", "seq", "method", "url",
}

// vegetaRow matches the five numbers that start a row of that CSV.
// It allows for the quotes, padding and delimiters that a spreadsheet may add.
var vegetaRow = parse.NewPattern(`(?m)^` +
	` *"?\d{18,19}"? *[,;\t]` + // timestamp
	` *"?\d{1,3}"? *[,;\t]` + // code
	` *"?\d+"? *[,;\t]` + // latency
	` *"?\d+"? *[,;\t]` + // bytes_out
	` *"?\d+"? *[,;\t]`) // bytes_in

// vegetaNumbers matches a line in which two numbers stand side by side, as they do even in a damaged row.
var vegetaNumbers = parse.NewPattern(`(?m)^(.*[,;\t])? *"?\d+"? *[,;\t] *"?\d+"? *[,;\t]`)

func isVegetaJSON(start []byte) bool {
	return hasQuoted(start, "bytes_in", "code", "latency", "timestamp")
}

// vegetaTable returns the layout of vegeta's CSV, or nil if the file does not start like one.
func vegetaTable(head []byte) *sheet.Layout {
	if !vegetaRow().Match(firstBytes(head, lineWindow)) {
		return nil
	}

	// Rows below a header are some other table's.
	firstRow := vegetaRow().FindIndex(head)[0]
	if hasAll(head[:firstRow], "timestamp") {
		return nil
	}

	// Only a title may be passed over. A damaged row above the first sound one must be reported.
	if damaged := vegetaNumbers().FindIndex(head[:firstRow]); damaged != nil {
		firstRow = damaged[0]
	}
	return sheet.Headless(head, firstRow, vegetaColumns)
}

func vegetaNearMiss(head []byte) error {
	switch {
	case hasAll(head, "\x06Result", "Attack"):
		// These are names of a type and a field, as encoding/gob writes them.
		return errors.New("this is vegeta's binary format; pipe it through vegeta encode")
	case hasAll(head, `"latencies"`, `"status_codes"`):
		return scan.NotResult("it is vegeta's summary, which has no operations")
	}
	return nil
}

func parseVegeta(r *row) event {
	start := r.time("timestamp")
	status := r.amount("code")
	latency := math.Round(r.amount("latency") / nanosPerMicro)
	end := start + int64(latency)
	op := operation{start: start, end: end, ok: isHTTPSuccess(status), kind: vegetaTarget(r)}

	seq, _ := r.mark.Number(r.get("seq"))
	load := level{at: start, since: start, until: end, attack: r.get("attack"), seq: seq}
	return event{hasOp: true, op: op, hasLevel: true, level: load}
}

// vegetaTarget names a request by its URL, after its method unless that is GET. Old versions wrote neither.
func vegetaTarget(r *row) string {
	method := r.get("method")
	url := r.get("url")

	switch {
	case url == "":
		return anyRequest
	case method == "" || method == "GET":
		return url
	default:
		return method + " " + url
	}
}

// vegetaAliases lets a user ask for a target with or without its method and its query, or for all requests.
func vegetaAliases(target string) []string {
	if target == anyRequest {
		return nil
	}

	method, url, hasMethod := strings.Cut(target, " ")
	if !hasMethod {
		method = "GET"
		url = target
	}
	endpoint := endpointOf(url)
	return []string{url, endpoint, method + " " + url, method + " " + endpoint, anyRequest}
}
