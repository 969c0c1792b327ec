package nixl

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

// noPhase is the phase of a rank that has not said that it starts one.
const noPhase = -1

// A sample is one measurement of one rank.
type sample struct {
	rank, phase int
	// params are the settings that some benchmarks print between the rank and the measurement.
	params  record.Fields
	metrics record.Map[float64]
	// hasBandwidth marks the kinds of measurement that a healthy rank prints in every phase.
	hasBandwidth bool
}

// fingerprint returns the sample's values as text, to go into the name of its run.
func (s *sample) fingerprint() string {
	return fmt.Sprint(s.metrics)
}

// addTo gives a run the sample's settings and metrics.
func (s *sample) addTo(run *record.Run) {
	run.Config = append(run.Config, s.params...)
	if s.phase != noPhase {
		run.Config.Set("phase", wholeNumber(s.phase))
	}
	run.Config.Set("rank", wholeNumber(s.rank))
	run.Axis = "rank"

	for _, metric := range s.metrics {
		run.AddMetric(metric.Key, metric.Value, unitOf(metric.Key))
		if s.isSumOfOthers(metric.Key) {
			run.Ungraded = append(run.Ungraded, metric.Key)
		}
	}
}

func unitOf(metric string) string {
	if strings.HasSuffix(metric, "bandwidth") {
		return "GB/s"
	}
	return "us"
}

// isSumOfOthers reports whether a metric is a total whose parts the sample has too.
func (s *sample) isSumOfOthers(metric string) bool {
	operation, isTotal := strings.CutSuffix(metric, "_total_time")
	return isTotal && s.metrics.Get(operation+"_send_time") != 0
}

var (
	errNotSample  = errors.New("not a measurement")
	errIncomplete = errors.New("a measurement is incomplete or malformed")
	errNotFinite  = errors.New("a measurement is not finite")
)

// firstWord is the word with which every measurement starts.
const firstWord = "Dispatch"

// parseSample reads what follows "[rank R]". Text after the last unit belongs
// to another writer, and is ignored. With errNotFinite the sample's other
// values are sound.
func parseSample(text string) (sample, error) {
	before, after, found := strings.Cut(text, firstWord)
	if !found {
		return sample{}, errNotSample
	}
	params, ok := parseParams(before)
	if !ok {
		return sample{}, errNotSample
	}

	p := sampleParser{rest: after, sample: sample{params: params}}
	switch {
	case p.accept("+ combine bandwidth"):
		p.readCombined()
	case p.accept("bandwidth"):
		p.readKineto()
	case p.accept("send/recv time"):
		p.readSendReceive("dispatch")
		p.expect("| Combine send/recv time")
		p.readSendReceive("combine")
	case isBrokenStart(firstWord + after):
		p.err = errIncomplete
	default:
		p.err = errNotSample
	}
	return p.sample, p.err
}

// parseParams reads settings such as "num_tokens=128, hidden=7168". It reports false for any other words.
func parseParams(text string) (record.Fields, bool) {
	var params record.Fields
	for word := range strings.FieldsSeq(text) {
		key, value, ok := strings.Cut(strings.TrimSuffix(word, ","), "=")
		if !ok {
			return nil, false
		}
		// The hook is no setting: it only tells which kind of measurement follows.
		if key != "return_recv_hook" {
			params.Set(key, record.Infer(value))
		}
	}
	return params, true
}

var sampleStarts = []string{"Dispatch + combine bandwidth", "Dispatch bandwidth", "Dispatch send/recv time"}

// tellingLength is how much of a measurement's start tells it from other messages about dispatching.
const tellingLength = len("Dispatch + c")

// isBrokenStart reports whether text starts as a measurement does, and then ends or is overwritten.
func isBrokenStart(text string) bool {
	text = strings.TrimSpace(text)
	for _, start := range sampleStarts {
		if strings.HasPrefix(start, text) || strings.HasPrefix(text, start[:tellingLength]) {
			return true
		}
	}
	return false
}

// A sampleParser reads a measurement from left to right. It goes on after a
// fault, so that its caller need check only err, at the end.
type sampleParser struct {
	rest   string
	sample sample
	err    error
}

// readCombined reads ": 43.21 GB/s, avg_t=500 us, min_t=480 us, max_t=530 us". The last two may be missing.
func (p *sampleParser) readCombined() {
	p.sample.hasBandwidth = true
	p.readMetric(":", "bandwidth", "GB/s")
	p.readMetric(", avg_t=", "avg_time", "us")
	if p.accept(",") {
		p.readMetric("min_t=", "min_time", "us")
		p.readMetric(", max_t=", "max_time", "us")
	}
}

// readKineto reads ": 40 GB/s, avg_t=180 us | Combine bandwidth: 45 GB/s, avg_t=320 us". The times may be missing.
func (p *sampleParser) readKineto() {
	p.sample.hasBandwidth = true
	p.readMetric(":", "dispatch_bandwidth", "GB/s")

	hasTimes := p.accept(",")
	if hasTimes {
		p.readMetric("avg_t=", "dispatch_time", "us")
	}
	p.readMetric("| Combine bandwidth:", "combine_bandwidth", "GB/s")
	if hasTimes {
		p.readMetric(", avg_t=", "combine_time", "us")
	}
}

// readSendReceive reads ": TOTAL us", ": SEND + RECV us" or ": TOTAL = SEND + RECV us".
func (p *sampleParser) readSendReceive(operation string) {
	p.expect(":")
	first := p.number()

	total := math.NaN()
	send := math.NaN()
	switch {
	case p.accept("="):
		total = first
		send = p.number()
		p.expect("+")
	case p.accept("+"):
		send = first
	default:
		total = first
	}

	if !math.IsNaN(send) {
		receive := p.number()
		p.sample.metrics.Set(operation+"_send_time", send)
		p.sample.metrics.Set(operation+"_recv_time", receive)
	}
	if !math.IsNaN(total) {
		p.sample.metrics.Set(operation+"_total_time", total)
	}
	p.expect("us")
}

// readMetric reads a number between a label and a unit.
func (p *sampleParser) readMetric(label, name, unit string) {
	p.expect(label)
	value := p.number()
	p.sample.metrics.Set(name, value)
	p.expect(unit)
}

// accept consumes the words if they come next, with any spaces before each, and reports whether it did.
func (p *sampleParser) accept(words string) bool {
	rest := p.rest
	for word := range strings.FieldsSeq(words) {
		after, ok := strings.CutPrefix(strings.TrimLeft(rest, " \t"), word)
		if !ok {
			return false
		}
		rest = after
	}
	p.rest = rest
	return true
}

// expect consumes words that must come next.
func (p *sampleParser) expect(words string) {
	if !p.accept(words) {
		p.err = errIncomplete
	}
}

// number consumes a number. It returns NaN if there is none, or if it is not finite.
func (p *sampleParser) number() float64 {
	text := strings.TrimLeft(p.rest, " \t")
	p.rest = strings.TrimLeft(text, "0123456789.eE+-")
	x, ok := parse.Number(text[:len(text)-len(p.rest)])
	if ok {
		return x
	}

	word := p.rest[:min(len("nan"), len(p.rest))]
	if !strings.EqualFold(word, "nan") && !strings.EqualFold(word, "inf") {
		p.err = errIncomplete
		return math.NaN()
	}

	p.rest = p.rest[len(word):]
	if p.err == nil {
		p.err = errNotFinite
	}
	return math.NaN()
}
