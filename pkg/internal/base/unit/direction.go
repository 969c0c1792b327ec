package unit

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/memo"
	"bx/pkg/internal/base/words"
	"bx/pkg/record"
)

// These words name what is measured, and so say which way is better.
var (
	gainWords = words.NewSet(`throughput goodput tput thrpt bandwidth bw speed speedup
		rps qps tps fps rpm tpm iops bps kbps mbps gbps flops mflops gflops tflops mips ipc mfu
		accuracy recall f1 auc bleu rouge efficiency reward uptime availability mtbf mttf`)
	costWords = words.NewSet(`latency latencies lat duration elapsed time runtime walltime cputime
		ttft ttfb itl tpot rtt delay jitter wait pause overhead slowdown downtime cycles allocs alloc allocations
		gc gcs cost energy loss perplexity ppl rmse mse mae wer`)
)

// These words name what is counted. They may also merely tell whose time or
// bandwidth is meant, as in "hit_latency", so they count for less.
var (
	successWords = words.NewSet("success successes successful succeeded passed hit hits")
	faultWords   = words.NewSet(`error errors err errs errored fail fails failed failure failures fault faults
		miss misses missed drop drops dropped lost rejected timeouts retry retries crashes evictions stalls
		4xx 5xx non2xx exceptions panics restarts retransmits conflicts aborts deadlocks`)
	memoryWords = words.NewSet("memory mem rss maxrss heap vram")
)

var (
	// reversingWords may turn the rest of a name around, as in "time_saved" and "free_memory".
	reversingWords = words.NewSet(`saved saving savings avoided reduction improvement
		free available remaining headroom`)
	// negations turn a fault around, as in "time_to_failure" and "runs_without_errors".
	negations = words.NewSet("no non without to until between")
	// spreadWords name the noise in a measurement, of which more is never better.
	spreadWords = words.NewSet("std stdev stddev stderr variance cv")
)

// Better tells which direction is better for a metric in a unit, which may be "". It goes by
// the unit, and then by the whole words of the name. It returns "" if they disagree or say nothing.
func Better(metric, unitName string) string { return directionsIn(unitName)(metric) }

// directionsIn remembers, for each unit, the direction of each metric.
var directionsIn = memo.ByName(func(unitName string) func(string) string {
	return memo.ByName(func(metric string) string { return judgeDirection(metric, unitName) })
})

func judgeDirection(metric, unitName string) string {
	m := readMetric(metric, unitName)
	if reversingWords.HasAny(m.words) || negatesFault(m.words) {
		return ""
	}

	better := m.direction()
	if better == record.Higher && spreadWords.HasAny(m.words) {
		return ""
	}
	return better
}

// Contradicts reports whether a direction that a record states is not to be trusted: it goes
// against the unit, and the metric's name shows that the two were confused, as in a "time" in ops/s.
func Contradicts(metric, unitName, better string) bool {
	m := readMetric(metric, unitName)
	switch {
	case metric == unitName:
		// A name that is only the unit shows nothing.
		return false
	case m.quantity == rate:
		return better == record.Lower && (metric == "time" || IsTime(unitName))
	case m.quantity == duration:
		return better == record.Higher && metric == "throughput"
	}
	return false
}

// A metricName is what a metric's name and unit say.
type metricName struct {
	quantity quantity
	// words are those of the name and the unit, less any that follows "per": a cost per error is no error.
	words []string
}

func readMetric(metric, unitName string) metricName {
	inName := words.Split(metric)
	inUnit := words.Split(unitName)

	// A unit that is merely the name's last word may be only a part of the true one, as in "tokens_s".
	m := metricName{quantity: quantityOfUnit(unitName, inUnit)}
	isFromName := strings.HasSuffix(metric, "_"+unitName)
	if m.quantity == unstated || isFromName {
		m.quantity = quantityOfWords(inName)
	}

	all := slices.Concat(inName, inUnit)
	for i, word := range all {
		if wordAt(all, i-1) != "per" {
			m.words = append(m.words, word)
		}
	}
	return m
}

// direction weighs the quantity against the words.
func (m metricName) direction() string {
	gain := gainWords.HasAny(m.words)
	cost := costWords.HasAny(m.words)
	fault := faultWords.HasAny(m.words)
	success := successWords.HasAny(m.words) || isPassRate(m.words)

	switch m.quantity {
	case rate:
		if fault {
			return agreed(gain || success, true)
		}
		return agreed(true, cost)
	case duration, size:
		return agreed(gain, true)
	case countPerOperation:
		return agreed(gain || success, true)
	case timeOrRate:
		if gain || cost {
			return agreed(gain, cost)
		}
		return ""
	}

	if gain || cost {
		return agreed(gain, cost || fault)
	}
	return agreed(success, fault || memoryWords.HasAny(m.words))
}

// agreed returns the direction for which there is a sign, or "" if there is one for both or neither.
func agreed(higher, lower bool) string {
	switch {
	case higher == lower:
		return ""
	case higher:
		return record.Higher
	}
	return record.Lower
}

// isPassRate tells "pass_rate" from "forward_pass".
func isPassRate(name []string) bool {
	i := slices.Index(name, "pass")
	return i >= 0 && wordAt(name, i+1) == "rate"
}

func negatesFault(name []string) bool {
	for i, word := range name {
		if faultWords[word] && negations[wordAt(name, i-1)] {
			return true
		}
	}
	return false
}

// wordAt returns "" for an index outside the name.
func wordAt(name []string, index int) string {
	if index < 0 || index >= len(name) {
		return ""
	}
	return name[index]
}
