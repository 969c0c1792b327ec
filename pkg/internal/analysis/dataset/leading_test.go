package dataset_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

func statsNamed(metrics string) []*record.Stat {
	return lists.Map(strings.Fields(metrics), func(metric string) *record.Stat {
		return datasettest.Stat("", "", metric, 1)
	})
}

func TestTheLeadingMetrics(t *testing.T) {
	tests := map[string]string{
		"itl_mean tpot_mean ttft_mean total_throughput output_throughput": "output_throughput ttft_mean tpot_mean",
		// The median stands for TTFT where more configurations have it.
		"ttft_mean ttft_median ttft_median":                                 "ttft_median",
		"bandwidth avg_time min_time max_time":                              "bandwidth avg_time",
		"peak_output_throughput p99_ttft_ms mean_ttft_ms output_throughput": "output_throughput mean_ttft_ms",
		"rare a a a":         "a",
		"a_mean a_p99 b c d": "a_mean b c",
		"":                   "",
	}
	for metrics, want := range tests {
		datasettest.Equal(t, metrics, dataset.Leading(statsNamed(metrics)), strings.Fields(want)...)
	}
}

func TestAMetricWithADirectionLeadsOneWithout(t *testing.T) {
	stats := statsNamed("count time")
	stats[1].Better = record.Lower

	datasettest.Equal(t, "leading", dataset.Leading(stats), "time")
	datasettest.Equal(t, "all", dataset.LeadingFirst(stats), "time", "count")
}
