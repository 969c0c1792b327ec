package serving

import (
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// SGLang reads the results of SGLang's bench_serving, which appends one object for each run.
// The script descends from vLLM's, and names its figures alike.
var SGLang = scan.Format{
	Name:  "sglang",
	About: "SGLang's bench_serving",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return doc.Has("total_output_tokens_retokenized") },
		NewReader: withSidecar((*reader).readSGLang),
		Bulk:      perRequestLists,
	},
}

func (r *reader) readSGLang(doc jsondoc.Node) error {
	result := doc.Index()
	// A disaggregated server describes its decode and prefill halves apart.
	server := first(result["server_info"].Get("decode.0"), result["server_info"]).Index()

	run := r.newRun()
	run.InOrder = true
	setModel(run, server["model_path"])
	scan.CopyKeys(&run.Config, result,
		"backend", "dataset_name", "sharegpt_output_len", "random_input_len", "random_output_len", "random_range_ratio")
	scan.CopyKeys(&run.Config, server, "tp_size", "dp_size", "quantization")
	setLoad(run, result["request_rate"], result["max_concurrency"])

	scan.CopyKeys(&run.Meta, server,
		"version", "attention_backend", "dtype", "kv_cache_dtype", "chunked_prefill_size", "disable_radix_cache")
	scan.CopyKeys(&run.Meta, result, "tag")
	run.DeclareMeta("tag", record.RoleLabel)

	addVLLMMetrics(run, result, "e2e_latency")
	judge(run, countVLLMRequests(result))
	r.in.EmitDraft(run)
	return nil
}
