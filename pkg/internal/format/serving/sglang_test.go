package serving_test

import (
	"testing"

	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
)

func TestSGLangTakesItsSettingsFromTheDecodingServer(t *testing.T) {
	run := ft.Read(t, "s.jsonl", `{"tag": "new", "backend": "sglang", "random_input_len": 512, "request_rate": 2,
		"server_info": {"prefill": [{"tp_size": 8}], "decode": [{"model_path": "m", "tp_size": 2, "version": "0.5"}]},
		"completed": 9, "total_output_tokens_retokenized": 1, "mean_e2e_latency_ms": 3250, "total_throughput": 900
	}`).Clean(t, 1)[0]

	ft.Want(t, "format", run.Format, "sglang")
	ft.Want(t, "config", ft.Pairs(run.Config), "model=m backend=sglang random_input_len=512 tp_size=2 rate=2")
	ft.Want(t, "meta", ft.Meta(run),
		"version=0.5 tag=new prefill_servers=1 decode_servers=1 prefill.tp_size=8 request_count=9")
	ft.Want(t, "roles", run.Roles.Get("tag"), "setting")
	ft.Want(t, "metrics", ft.Metrics(run), "request_latency_mean=3.25s total_throughput=900tok/s")
}

// readSGLang reads a result with the given members.
func readSGLang(t *testing.T, members string) *record.Run {
	t.Helper()
	text := `{` + members + `, "total_output_tokens_retokenized": 1, "output_throughput": 9}`
	return ft.Read(t, "s.jsonl", text).Clean(t, 1)[0]
}

func TestSGLangKeepsTheServersSettingsAndNotItsState(t *testing.T) {
	run := readSGLang(t, `"server_info": {"novel": "on", "dtype": "half", "port": 1, "random_seed": 2, "api_key": "x",
		"status": "ready", "max_total_num_tokens": 12345, "novel_gauge": 0.123456789, "version": "1",
		"internal_states": [{"novel": "on"}]}, "concurrency": 7.5`)

	ft.Want(t, "meta", ft.Meta(run), "version=1 dtype=half server.novel=on")
	ft.Want(t, "roles", ft.Pairs(run.Roles), "rate=load dtype=setting server.novel=setting")
}

func TestSGLangsLengthsAreMeasuredUnlessTheyWereSet(t *testing.T) {
	for dataset, want := range map[string]string{"random": "", "sharegpt": "25"} {
		run := readSGLang(t,
			`"dataset_name": "`+dataset+`", "random_input_len": 1024, "completed": 4, "total_input_tokens": 100`)
		ft.Want(t, dataset, run.Meta.Get("mean_input_tokens"), want)
	}
}

func TestSGLangsErrorsAreCounted(t *testing.T) {
	run := readSGLang(t, `"completed": 2, "errors": ["", "refused", null, "timeout", "timeout"]`)
	ft.Want(t, "requests and errors", []int{run.Requests, run.Errors}, "[5 3]")
}
