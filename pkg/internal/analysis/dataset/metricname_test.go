package dataset_test

import (
	"testing"

	"bx/pkg/internal/analysis/dataset"
)

func TestANameFindsOnlyAMetricThatMeansTheSame(t *testing.T) {
	metrics := []string{
		"metrics.output_token_throughput", "metrics.peak_output_token_throughput", "metrics.median_ttft_ms",
		"avgLatency", "wait_s", "ms_per_token",
	}
	want := map[string]string{
		"output_throughput": "metrics.output_token_throughput",
		"ttft_median":       "metrics.median_ttft_ms",
		"ttft_p50":          "metrics.median_ttft_ms",
		"latency_mean":      "avgLatency",
		"wait":              "wait_s",
		"wait_ms":           "",
		"throughput":        "",
		"ttft":              "",
		"token_per_ms":      "",
	}

	for name, metric := range want {
		got, err := dataset.FindMetric(name, metrics)
		if got != metric || err != nil {
			t.Errorf("%s finds %q with the error %v, want %q", name, got, err, metric)
		}
	}
}

func TestANameForSeveralMetricsIsAnErrorUnlessItIsExact(t *testing.T) {
	if got, err := dataset.FindMetric("p99", []string{"read.p99", "write.p99"}); err == nil {
		t.Errorf("p99 finds %q", got)
	}
	if got, _ := dataset.FindMetric("p99", []string{"read.p99", "p99"}); got != "p99" {
		t.Errorf("p99 finds %q beside itself", got)
	}
}
