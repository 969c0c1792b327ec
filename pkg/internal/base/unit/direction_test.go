package unit

import (
	"strings"
	"testing"

	"bx/pkg/record"
)

// Each metric is written as its name, or as name:unit.
func TestDirectionComesFromTheUnitAndWholeWords(t *testing.T) {
	metrics := map[string]string{
		record.Higher: `throughput throughput_mb_s throughput_mb_s:s tokens_s:s req_s:s it_s tokens_s_mean ops_per_ms
			tokens_per_s bytes_per_second tokensPerSecond requests/sec rows_per_min tokens_per_sec_per_gpu read_MiB_s
			output:tok/s copy:GB/s x:rps link:Gbps fps QPS IOPS GFLOPs readMBps speedup accuracy top1_accuracy
			hit_rate cache_hits success_rate pass_rate uptime memory_bandwidth throughput_min throughput_p99
			transmission:MB/s dropout_throughput emissions_per_s rows_s:s successful_requests_per_s`,
		record.Lower: `latency latency99 p99_ms:ms p99_ms ttft_ms_p99 ms_per_token sec/iter time_per_request wallTime
			decode_s:s first_tok_s:s time_to_first_token_s:s per_req_s:s req_ms:ms latency_all_requests_s:s elapsed
			time:ns/op memory:B/op allocs:allocs/op gc:ms/s text-bytes:text-bytes peak_rss_mb binary_size_kb
			error_rate errorCount cache_misses page_faults failure_rate:ops/s retries/s:retries/s x:errors/s
			failed_requests_per_sec dropped_frames loss val_loss perplexity cost cycles_per_byte cache_hit_latency
			hit_time_ms:ms latency_stddev downtime per_token_latency`,
		"": `score p99 value size rate count runtimes timeline lifetime terror mission items s3_objects forward_pass
			time_saved time_saved_s:s free_memory:MB uptime_s:s time_to_failure:h runs_without_errors throughput_std
			time:ops/s throughput:ms latency_throughput cache_miss_throughput accuracy_drop hits/op:hits/op ops_ms:ms
			hit_miss_ratio requests_per_error bytes_per_cycle under_100ms cpu:% gc.alloc.rate:MB/sec
			load_rows_s:s`,
	}
	for want, list := range metrics {
		for metric := range strings.FieldsSeq(list) {
			name, unitName, _ := strings.Cut(metric, ":")
			got := Better(name, unitName)
			if got != want {
				t.Errorf("%s: got %q, want %q", metric, got, want)
			}
		}
	}
}

func TestStatedDirectionIsDoubtedOnlyWhereNameAndUnitClash(t *testing.T) {
	tests := []struct {
		metric, unit, better string
		want                 bool
	}{
		{metric: "time", unit: "ops/s", better: record.Lower, want: true},
		{metric: "throughput", unit: "us/op", better: record.Higher, want: true},
		{metric: "tokens_s", unit: "s", better: record.Lower, want: true},
		{metric: "time", unit: "ops/s", better: record.Higher},
		{metric: "wakeups/s", unit: "wakeups/s", better: record.Lower},
		{metric: "battery_life", unit: "h", better: record.Higher},
	}
	for _, test := range tests {
		if Contradicts(test.metric, test.unit, test.better) != test.want {
			t.Errorf("%+v: got the opposite", test)
		}
	}
}

func TestSymbol(t *testing.T) {
	for name, want := range map[string]string{"Milliseconds": "ms", "secs": "s", "ms": "ms", "s": "s", "MB/s": "MB/s"} {
		if Symbol(name) != want {
			t.Errorf("Symbol(%q) is %q, want %q", name, Symbol(name), want)
		}
	}
}
