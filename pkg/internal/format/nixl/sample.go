package nixl

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

// noPhase is the phase of a sample in a log without markers.
const noPhase = -1

// A sample is one measurement of one rank.
type sample struct {
	rank, phase int
	// params are the settings that some collectors print after the rank.
	params  record.Fields
	metrics record.Map[float64]
	// throughput says that the sample has a bandwidth, as a healthy rank prints in every phase.
	throughput bool
}

var (
	errNotSample  = errors.New("not a measurement")
	errIncomplete = errors.New("a measurement is incomplete or malformed")
	errNotFinite  = errors.New("a measurement is not finite")
)

// A cursor reads a measurement from left to right, and remembers a fault.
type cursor struct {
	rest   string
	err    error
	sample *sample
}

// accept consumes the words if they come next, with any spaces around them.
func (c *cursor) accept(words string) bool {
	rest := c.rest
	for word := range strings.FieldsSeq(words) {
		var ok bool
		if rest, ok = strings.CutPrefix(strings.TrimLeft(rest, " \t"), word); !ok {
			return false
		}
	}
	c.rest = rest
	return true
}

func (c *cursor) expect(words string) {
	if !c.accept(words) {
		c.err = errIncomplete
	}
}

func (c *cursor) number() float64 {
	c.rest = strings.TrimLeft(c.rest, " \t")
	rest := strings.TrimLeft(c.rest, "0123456789.eE+-")
	x, ok := parse.Number(c.rest[:len(c.rest)-len(rest)])
	if word := strings.ToLower(rest[:min(3, len(rest))]); !ok && (word == "nan" || word == "inf") {
		c.err, rest = cmp.Or(c.err, errNotFinite), rest[3:]
	} else if !ok {
		c.err = errIncomplete
	}
	c.rest = rest
	return x
}

func (c *cursor) metric(before, name, after string) {
	c.expect(before)
	c.sample.metrics.Set(name, c.number())
	c.expect(after)
}

var sampleStarts = []string{"Dispatch + combine bandwidth", "Dispatch bandwidth", "Dispatch send/recv time"}

// parseSample reads what follows "[rank R]". Text after the closing unit belongs to another writer.
func parseSample(text string) (sample, error) {
	s := sample{}
	before, after, found := strings.Cut(text, "Dispatch")
	for param := range strings.FieldsSeq(before) {
		key, value, ok := strings.Cut(strings.TrimSuffix(param, ","), "=")
		found = found && ok
		// The hook only tells which kind of measurement follows.
		if ok && key != "return_recv_hook" {
			s.params.Set(key, record.Infer(value))
		}
	}
	c := &cursor{rest: after, sample: &s}
	switch {
	case !found:
		return s, errNotSample
	case c.accept("+ combine bandwidth"):
		c.combined()
	case c.accept("bandwidth"):
		c.kineto()
	case c.accept("send/recv time"):
		c.sendReceive("dispatch")
		c.expect("| Combine send/recv time")
		c.sendReceive("combine")
	default:
		for _, start := range sampleStarts {
			if cut := strings.TrimSpace("Dispatch" + after); strings.HasPrefix(start, cut) || strings.HasPrefix(cut, start[:12]) {
				return s, errIncomplete
			}
		}
		return s, errNotSample
	}
	return s, c.err
}

func (c *cursor) combined() {
	c.sample.throughput = true
	c.metric(":", "bandwidth", "GB/s")
	c.metric(", avg_t=", "avg_time", "us")
	if c.accept(",") {
		c.metric("min_t=", "min_time", "us")
		c.metric(", max_t=", "max_time", "us")
	}
}

func (c *cursor) kineto() {
	c.sample.throughput = true
	c.metric(":", "dispatch_bandwidth", "GB/s")
	timed := c.accept(",")
	if timed {
		c.metric("avg_t=", "dispatch_time", "us")
	}
	c.metric("| Combine bandwidth:", "combine_bandwidth", "GB/s")
	if timed {
		c.metric(", avg_t=", "combine_time", "us")
	}
}

// sendReceive reads "total us", "send + recv us" or "total = send + recv us".
func (c *cursor) sendReceive(half string) {
	c.expect(":")
	total, send := c.number(), math.NaN()
	if c.accept("=") {
		send = c.number()
		c.expect("+")
	} else if c.accept("+") {
		total, send = send, total
	}
	if !math.IsNaN(send) {
		c.sample.metrics.Set(half+"_send_time", send)
		c.sample.metrics.Set(half+"_recv_time", c.number())
	}
	if !math.IsNaN(total) {
		c.sample.metrics.Set(half+"_total_time", total)
	}
	c.expect("us")
}

// addTo gives a run the sample's settings and metrics.
func (s *sample) addTo(run *record.Run) {
	run.Config = append(run.Config, s.params...)
	if s.phase != noPhase {
		run.Config.Set("phase", record.Number(float64(s.phase)))
	}
	run.Config.Set("rank", record.Number(float64(s.rank)))
	run.Axis = "rank"
	for _, metric := range s.metrics {
		unit := "us"
		if strings.HasSuffix(metric.Key, "bandwidth") {
			unit = "GB/s"
		}
		run.AddMetric(metric.Key, metric.Value, unit)
		if half, isTotal := strings.CutSuffix(metric.Key, "_total_time"); isTotal && s.metrics.Get(half+"_send_time") != 0 {
			run.Ungraded = append(run.Ungraded, metric.Key)
		}
	}
}
