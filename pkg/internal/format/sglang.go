package format

import (
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

var sglang = Format{
	Name:    "sglang",
	About:   "SGLang's bench_serving",
	isDoc:   func(doc jsondoc.Node) bool { return doc.Has("total_output_tokens_retokenized") },
	readDoc: readSGLang,
	bulk:    vllm.bulk,
}

func readSGLang(in *input, doc jsondoc.Node) error {
	run, result := in.sidecar().newRun(), doc.Index()
	// A disaggregated server describes its decode and prefill halves apart.
	server := first(result["server_info"].Get("decode.0"), result["server_info"]).Index()
	setDefault(&run.Config, "model", scan.Setting(server["model_path"]))
	copyKeys(&run.Config, result, "backend", "dataset_name", "sharegpt_output_len", "random_input_len", "random_output_len", "random_range_ratio")
	copyKeys(&run.Config, server, "tp_size", "dp_size", "quantization")
	copyKeys(&run.Meta, server, "version", "attention_backend", "dtype", "kv_cache_dtype", "chunked_prefill_size", "disable_radix_cache")
	copyKeys(&run.Meta, result, "tag")
	setLoad(run, result["request_rate"], result["max_concurrency"])
	run.InOrder = true
	finishServing(in, run, result, "e2e_latency", "")
	return nil
}
