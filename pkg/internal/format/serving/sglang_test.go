package serving_test

import (
	"testing"

	ft "bx/pkg/internal/format/formattest"
)

func TestSGLangTakesItsSettingsFromTheDecodingServer(t *testing.T) {
	run := ft.Read(t, "s.jsonl", `{"tag": "new", "backend": "sglang", "random_input_len": 512, "request_rate": 2,
		"server_info": {"prefill": [{"tp_size": 8}], "decode": [{"model_path": "m", "tp_size": 2, "version": "0.5"}]},
		"completed": 9, "total_output_tokens_retokenized": 1, "mean_e2e_latency_ms": 3250, "total_throughput": 900
	}`).Clean(t, 1)[0]

	ft.Want(t, "format", run.Format, "sglang")
	ft.Want(t, "config", ft.Pairs(run.Config), "model=m backend=sglang random_input_len=512 tp_size=2 rate=2")
	ft.Want(t, "meta", ft.Meta(run), "version=0.5 tag=new")
	ft.Want(t, "roles", ft.Pairs(run.Roles), "tag=label")
	ft.Want(t, "metrics", ft.Metrics(run), "request_latency_mean=3.25s total_throughput=900tok/s")
}
