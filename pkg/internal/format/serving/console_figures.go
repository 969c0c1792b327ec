package serving

import (
	"fmt"
	"math"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

// figureKeys gives the JSON's key for each label of a block, in lower case.
var figureKeys = map[string]string{
	"backend":                              "backend",
	"traffic request rate":                 "request_rate",
	"request rate configured (rps)":        "request_rate",
	"maximum request concurrency":          "max_concurrency",
	"max request concurrency":              "max_concurrency",
	"max reqeuest concurrency":             "max_concurrency", // as some versions of SGLang spell it
	"successful requests":                  "completed",
	"failed requests":                      "failed",
	"benchmark duration (s)":               "duration",
	"total input tokens":                   "total_input_tokens",
	"total generated tokens":               "total_output_tokens",
	"total generated tokens (retokenized)": "total_output_tokens_retokenized",
	"request throughput (req/s)":           "request_throughput",
	"request goodput (req/s)":              "request_goodput",
	"input token throughput (tok/s)":       "input_throughput",
	"output token throughput (tok/s)":      "output_throughput",
	"total token throughput (tok/s)":       "total_token_throughput",
	"total throughput (tok/s)":             "total_token_throughput",
}

var (
	// figureLine matches a label, with whatever words stand before it, and its value.
	figureLine = parse.NewPattern(`([A-Za-z][\w.()/ ]*):\s*([^:]*)$`)
	// latencyLabel matches a label such as "p99 ttft (ms)".
	latencyLabel = parse.NewPattern(`^(mean|median|p[\d.]+) (ttft|tpot|itl|e2el|e2e latency) \(ms\)$`)
	// announcement matches the lines in which vLLM states the load before it starts.
	announcement = parse.NewPattern(`(Traffic request rate|Burstiness factor|Maximum request concurrency):\s+(\S+)`)
)

// A figure is one line of a block.
type figure struct {
	key   string
	label string
	text  string
}

// findFigure reads a line that ends in a known label and its value.
func findFigure(line string) (figure, bool) {
	match := figureLine().FindStringSubmatch(line)
	if match == nil {
		return figure{}, false
	}

	// The first words may be a logger's, as in "INFO Total input tokens".
	words := strings.Fields(match[1])
	for i, word := range words {
		label := strings.Join(words[i:], " ")
		if key := figureKey(strings.ToLower(label)); key != "" && isLabelStart(word) {
			return figure{key: key, label: label, text: strings.TrimSpace(match[2])}, true
		}
		if strings.EqualFold(word, "peak") {
			break
		}
	}
	return figure{}, false
}

// isLabelStart tells a label from the end of a longer one, such as "Attention backend".
func isLabelStart(word string) bool { return word != strings.ToLower(word) }

func figureKey(label string) string {
	if match := latencyLabel().FindStringSubmatch(label); match != nil {
		return match[1] + "_" + strings.ReplaceAll(match[2], " ", "_") + "_ms"
	}
	return figureKeys[label]
}

// noValue are the texts that the tools print for a limit that is not set, or a figure that they lack.
var noValue = map[string]bool{"None": true, "not set": true, "inf": true, "nan": true}

func (f figure) value() (jsondoc.Node, error) {
	if f.key == "backend" {
		return jsondoc.Parse(quote(f.text)), nil
	}
	if noValue[f.text] || (f.key == "request_rate" && f.text == "trace") {
		return jsondoc.Node{}, nil
	}

	x, isNumber := parse.Number(f.text)
	if !isNumber {
		return jsondoc.Node{}, fmt.Errorf("%s is %q, not a number", f.label, f.text)
	}
	return jsondoc.Parse(record.Number(x).String()), nil
}

// parseAnnouncement reads a line that states the load, and returns its JSON key and value.
func parseAnnouncement(line string) (key string, value jsondoc.Node, found bool) {
	if !strings.Contains(line, " request ") && !strings.Contains(line, "Burstiness") {
		return "", value, false
	}
	match := announcement().FindStringSubmatch(line)
	if match == nil {
		return "", value, false
	}

	key = figureKeys[strings.ToLower(match[1])]
	if key == "" {
		key = "burstiness"
	}
	value, err := figure{key: key, text: match[2]}.value()
	return key, value, err == nil
}

// isSameFigure reports whether two numbers agree to the two decimals that a block shows.
func isSameFigure(a, b jsondoc.Node) bool {
	const halfLastDigit = 0.005001
	return math.Abs(a.Number()-b.Number()) <= halfLastDigit
}
