package generic_test

import (
	"fmt"
	"strings"
	"testing"

	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/format/generic"
	"bx/pkg/record"
)

func readRequests(t *testing.T, name, text string) *record.Run {
	t.Helper()
	return readWith(t, generic.Options{PerRequest: true}, name, text).Clean(t, 1)[0]
}

// The percentiles of 100, 200 and 400 lie at the positions 1, 1.8, 1.9 and 1.98.
const wantFigures = "wait_ms_mean=233.333333333ms wait_ms_median=200ms wait_ms_p90=360ms wait_ms_p95=380ms " +
	"wait_ms_p99=396ms request_throughput=0.75req/s"

func TestRequestsMakeOneRun(t *testing.T) {
	for name, text := range map[string]string{
		"epochs.csv": "request_id,model,status,wait_ms,launch_time,finish_time\n" +
			"7,m,ok,100,1750000000,1750000002\n8,m,timeout,9000,1750000001,1750000004\n" +
			"9,m,ok,400,1750000001,1750000003\n10,m,ok,200,1750000002,1750000003\n",
		"offsets.csv": "k,model,status_code,wait_ms,start_ms,end_ms\n" +
			"0,m,200,100,0,2000\n1,m,503,1,1000,4000\n2,m,200,400,1000,3000\n3,m,200,200,2000,3000\n",
		"unfinished.csv": "model,wait_ms,start_s,end_s\nm,100,0,2\nm,5,1,\nm,400,1,3\nm,200,2,4\n",
		"dates.jsonl": `{"model":"m","wait_ms":100,"started_at":"2026-03-01T10:00:00","ended_at":"2026-03-01T10:00:02"}
{"model":"m","wait_ms":1,"error":"reset","started_at":"2026-03-01T10:00:01","ended_at":"2026-03-01T10:00:04"}
{"model":"m","wait_ms":400,"started_at":"2026-03-01T10:00:01","ended_at":"2026-03-01T10:00:03"}
{"model":"m","wait_ms":200,"started_at":"2026-03-01T10:00:02","ended_at":"2026-03-01T10:00:03"}`,
	} {
		t.Run(name, func(t *testing.T) {
			run := readRequests(t, name, text)

			ft.Want(t, "config", ft.Pairs(run.Config), "model=m")
			ft.Want(t, "metrics", ft.Metrics(run), wantFigures)
			ft.Want(t, "requests and errors", []int{run.Requests, run.Errors}, "[4 1]")
		})
	}
}

func TestTheSizeOfRequestsIsNotGraded(t *testing.T) {
	run := readRequests(t, "t.csv", "concurrency,prompt_tokens,tokens_per_s\n8,10,50\n8,30,70\n")

	ft.Want(t, "config", ft.Pairs(run.Config), "concurrency=8")
	ft.Want(t, "meta", ft.Meta(run), "prompt_tokens=20")
	ft.Want(t, "ungraded", run.Ungraded,
		"[prompt_tokens_mean prompt_tokens_median prompt_tokens_p90 prompt_tokens_p95 prompt_tokens_p99]")
	ft.Want(t, "rate", run.Metrics.Get("tokens_per_s_mean"), "60")
}

func TestARunWhoseRequestsAllFailedIsFailed(t *testing.T) {
	run := readRequests(t, "t.csv", "model,status,wait_ms\nm,failed,3\nm,failed,\n")

	ft.Want(t, "run", []any{run.Failed(), run.Errors, ft.Pairs(run.Config), len(run.Metrics)}, "[true 2 model=m 0]")
}

func TestASettingAmongRequestsIsFlaggedUntilItPartsThem(t *testing.T) {
	const text = "model,wait\na,1\na,2\na,3\nb,7\nb,8\nb,9\n"
	pooled := readRequests(t, "t.csv", text)
	if len(pooled.Flags) != 1 || pooled.Flags[0].Fix != "bx-scan --per-request --config model" {
		t.Errorf("got the flags %+v", pooled.Flags)
	}

	runs := readWith(t, generic.Options{PerRequest: true, Configs: []string{"model"}}, "t.csv", text).Clean(t, 2)
	ft.Want(t, "second run", []any{ft.Pairs(runs[1].Config), runs[1].Metrics.Get("wait_mean")}, "[model=b 8]")
}

func TestTimesThatCannotBeReadGiveANoteAndNoThroughput(t *testing.T) {
	for _, rows := range []string{
		"5,1.3.2026 10:00:00,1.3.2026 10:00:03\n6,1.3.2026 10:00:01,1.3.2026 10:00:04\n",
		"5,46082.41666,46082.41670\n6,46082.41667,46082.41671\n",
	} {
		result := readWith(t, generic.Options{PerRequest: true}, "t.csv", "wait,start,end\n"+rows)

		result.WantNotes(t, "there is no request_throughput")
		ft.Want(t, "metrics", len(result.Clean(t, 1)[0].Metrics), "5")
	}
}

// rowsAt returns twelve rows that start a second apart. The format gets the row's number, start and end.
func rowsAt(header, format string, length int) string {
	var text strings.Builder
	text.WriteString(header + "\n")
	for i := range 12 {
		start := 1750000000 + i
		fmt.Fprintf(&text, format+"\n", i, start, start+length)
	}
	return text.String()
}

func TestOnlyRowsThatOverlapInTimeAreFlagged(t *testing.T) {
	for name, test := range map[string]struct {
		text     string
		overlaps bool
	}{
		"overlapping":       {text: rowsAt("wait,start,end", "%d,%d,%d", 3), overlaps: true},
		"each with an id":   {text: rowsAt("request_id,start,end,wait", "r%d,%d,%d,5", 3), overlaps: true},
		"long latencies":    {text: rowsAt("wait,timestamp,latency_s", "%[1]d,%[2]d,4", 0), overlaps: true},
		"short latencies":   {text: rowsAt("wait,timestamp,latency_s", "%[1]d,%[2]d,0.9", 0)},
		"one after another": {text: rowsAt("wait,start,end", "%d,%d,%d", 1)},
		"different configs": {text: rowsAt("name,start,end,wait", "n%d,%d,%d,5", 3)},
		"measurements":      {text: "start_time,stop_time\n2,9\n1,7\n3,8\n2,10\n"},
	} {
		t.Run(name, func(t *testing.T) {
			result := ft.Read(t, "t.csv", test.text)

			last := result.Runs[len(result.Runs)-1]
			isNoted := strings.Contains(strings.Join(result.Notes, " "), "--per-request")
			if isNoted != test.overlaps || (len(last.Flags) > 0) != test.overlaps {
				t.Errorf("got the notes %q and the flags %+v", result.Notes, last.Flags)
			}
		})
	}
}
