package names

import (
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

func TestValuesThatNameRunsAreToldFromSettings(t *testing.T) {
	for _, example := range []struct {
		key, values string
		namesRuns   bool
	}{
		{key: "tag", values: "run1 run2 run3", namesRuns: true},
		{key: "tag", values: "bench-1 bench-2", namesRuns: true},
		{key: "tag", values: "first second", namesRuns: true},
		{key: "tag", values: "1 2 3", namesRuns: true},
		{key: "label", values: "a b", namesRuns: true},
		{key: "name", values: "test_20260301_101500 test_20260301_111500", namesRuns: true},
		{key: "request_prefix", values: "bench-417ad7f8- bench-c0ffee12-", namesRuns: true},
		{key: "server.nccl_port", values: "30001 41877", namesRuns: true},
		{key: "base_url", values: "http://127.0.0.1:8000/v1 http://127.0.0.1:8080/v1", namesRuns: true},
		{key: "output_file", values: "/r/fast.json /r/safe.json", namesRuns: true},
		{key: "trial", values: "1 2", namesRuns: true},
		{key: "started", values: "1772355600 1772359200", namesRuns: true},
		{key: "free_blocks", values: "443211 443187", namesRuns: true},
		{key: "peak", values: "12.873 40.125", namesRuns: true},

		{key: "tag", values: "one_decoder two_decoders four_decoders"},
		{key: "tag", values: "two_decoders four_decoders"},
		{key: "tag", values: "1 2 4 8"},
		{key: "tag", values: "plan_a plan_b"},
		{key: "tp_size", values: "1 2"},
		{key: "pipeline_parallel_size", values: "1 2 3"},
		{key: "max_retry", values: "1 2"},
		{key: "mem_fraction", values: "0.85 0.9"},
		{key: "max_tokens", values: "1000 1024"},
		{key: "python_version", values: "3.11 3.12"},
		{key: "revision", values: "417ad7f8 c0ffee12"},
		{key: "policy", values: "first last"},
		{key: "mode", values: "a b"},
		{key: "cache", values: "true false"},
		{key: "lora_path", values: "/m/sql /m/chat"},
		{key: "speculation", values: `{"steps":1} {"steps":2}`},
	} {
		values := lists.Map(strings.Fields(example.values), record.Infer)
		if got := NamesRuns(example.key, record.RoleSetting, values); got != example.namesRuns {
			t.Errorf("%s with the values %s: got %v", example.key, example.values, got)
		}
	}
}

func TestLabelsLoseWhatNamesARunOrRestatesTheConfig(t *testing.T) {
	label := func(text string, concurrency float64) Label {
		return Label{Text: text, Config: record.Fields{
			{Key: "concurrency", Value: record.Number(concurrency)},
			{Key: "dp", Value: record.Number(1)},
		}}
	}

	got := Reduce([]Label{label("fast_tp1_c8_run1", 8), label("fast_tp1_c32_run2", 32), label("safe", 8)})
	if want := []string{"fast_tp1", "fast_tp1", "safe"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
