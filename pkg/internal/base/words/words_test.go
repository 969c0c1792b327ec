package words

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for name, want := range map[string]string{
		"":                "",
		"mean_ttft-ms.p9": "mean ttft ms p9",
		"timeToFirstByte": "time to first byte",
		"HTTPErrors":      "http errors",
		"nThreads":        "n threads",
		"peakMiB/s":       "peak mib per s",
		"GFLOPs":          "gflops",
		"p99Ms":           "p99 ms",
		"latency99":       "latency 99",
		"s3 (µs)":         "s3 µs",
		"under_100ms":     "under 100ms",
	} {
		got := strings.Join(Split(name), " ")
		if got != want {
			t.Errorf("Split(%q) gives %q, want %q", name, got, want)
		}
	}
}
