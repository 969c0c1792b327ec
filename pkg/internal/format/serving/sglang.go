package serving

import (
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// SGLang reads the results of SGLang's bench_serving, which appends one object for each run.
// The script descends from vLLM's, and names its figures alike.
var SGLang = scan.Format{
	Name:  sglangName,
	About: "SGLang's bench_serving, as JSON or as the text that it prints",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return doc.Has("total_output_tokens_retokenized") },
		NewReader: withSidecar((*reader).readSGLang),
		Bulk:      append([]jsondoc.Rule{{Path: "server_info.internal_states"}}, perRequestLists...),
	},
	Text: consoleText,
}

const sglangName = "sglang"

var (
	// sglangConfig are the benchmark's arguments that are config.
	sglangConfig = []string{
		"backend", "dataset_name", "sharegpt_output_len", "random_input_len", "random_output_len", "random_range_ratio",
	}
	// sglangOwnKeys are those that SGLang writes beyond vLLM's.
	sglangOwnKeys = append([]string{"tag", "server_info", "concurrency", "accept_length"}, sglangConfig...)

	// These settings of the server stand under their own names. Its others get a prefix.
	serverConfig = []string{"tp_size", "dp_size", "quantization"}
	serverMeta   = []string{
		"attention_backend", "dtype", "kv_cache_dtype", "chunked_prefill_size", "disable_radix_cache",
	}
	// serverState is what the server reports of itself besides its settings.
	serverState = []string{
		"version", "status", "internal_states", "max_total_num_tokens", "max_req_input_len", "node_rank",
		"last_gen_throughput", "avg_spec_accept_length", "memory_usage", "step_time_dict", "startup_time",
		// This only names a header for the server's monitoring, but looks like a credential.
		"tokenizer_metrics_custom_labels_header",
	}
	serverKeysWithoutPrefix = slices.Concat([]string{"model_path"}, serverConfig, serverMeta, serverState)
)

func (r *reader) readSGLang(doc jsondoc.Node) error {
	r.emit(r.newSGLangRun(doc))
	return nil
}

func (r *reader) newSGLangRun(doc jsondoc.Node) *scan.Draft {
	result := doc.Index()
	info := result["server_info"]
	server := mainServer(info).Index()

	run := r.newRun()
	run.InOrder = true
	setModel(run, first(server["model_path"], result["model_id"]))
	scan.CopyKeys(&run.Config, result, sglangConfig...)
	scan.CopyKeys(&run.Config, server, serverConfig...)
	setLoad(run, result["request_rate"], result["max_concurrency"])

	scan.CopyKeys(&run.Meta, server, "version")
	scan.CopyKeys(&run.Meta, server, serverMeta...)
	scan.CopyKeys(&run.Meta, result, "tag", "num_prompts", "burstiness")
	run.Declare(record.RoleSetting, "tag", "num_prompts", "burstiness")
	run.Declare(record.RoleSetting, serverMeta...)

	if info.Raw() != r.server.info {
		r.server = readServerSettings(info)
	}
	run.Meta = append(run.Meta, r.server.meta...)
	run.Roles = append(run.Roles, r.server.roles...)
	addUnknownKeys(run, doc, sglangOwnKeys...)

	// The random lengths are written whatever the data set is.
	if !strings.HasPrefix(result["dataset_name"].Text(), "random") || !result["random_input_len"].Exists() {
		setVLLMLengths(run, result)
	}
	addVLLMResults(run, result, "e2e_latency")

	// The JSON does not say how many prompts were sent, so fewer requests may be the only sign of failures.
	if !result["num_prompts"].Exists() {
		setLength(run, "request_count", float64(run.Requests))
	}
	return run
}

// mainServer returns the decode half of a disaggregated server, which describes its halves apart.
func mainServer(info jsondoc.Node) jsondoc.Node { return first(info.Get("decode.0"), info) }

// serverSettings are the settings of a server that a run has under prefixed keys.
type serverSettings struct {
	// info is the JSON that they were read from.
	info  string
	meta  record.Fields
	roles record.Roles
}

func readServerSettings(info jsondoc.Node) serverSettings {
	kept := &scan.Draft{}
	keepUnmeasured(kept, "server", mainServer(info), serverKeysWithoutPrefix...)

	for _, half := range []string{"prefill", "decode"} {
		if servers := info.Get(half).Items(); len(servers) > 0 {
			kept.KeepSetting(half+"_servers", record.Number(float64(len(servers))))
		}
	}
	keepUnmeasured(kept, "prefill", info.Get("prefill.0"), serverState...)
	return serverSettings{info: info.Raw(), meta: kept.Meta, roles: kept.Roles}
}
