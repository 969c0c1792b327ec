package serving

import (
	"regexp"
	"slices"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

const sidecarName = "test-metadata.json"

// A sidecar is what test-metadata.json says of the results beside it, or one folder below.
type sidecar struct {
	config record.Fields
	meta   record.Fields
	time   string
}

// Only these keys of a sidecar are copied, since others may hold credentials.
var (
	// sidecarConfig are the settings, which tell one configuration from another.
	sidecarConfig = []string{
		"platform", "model", "workload", "core_count", "tensor_parallel", "vllm_version", "vllm_caching_mode",
		"backend", "vllm_dtype", "model_precision", "quantization_method", "vllm_kv_cache_size",
		"vllm_max_model_len", "scenario", "requested_cores", "embedding_random_input_len", "scenario_name",
		"request_type", "dataset_name", "audio_format",
	}
	// sidecarMeta are the circumstances, which may differ between repeats.
	sidecarMeta = []string{
		"test_run_id", "test_name", "config_type", "core_config_name", "cpuset_cpus", "cpuset_mems",
		"omp_num_threads", "omp_threads_bind", "model_source", "vllm_mode", "vllm_endpoint_url",
		"vllm_container_image", "guidellm_container_image", "guidellm_version", "guidellm_profile",
		"vllm_bench_version", "tokenizer", "dataset_config", "dataset_split", "audio_bitrate", "audio_sample_rate",
	}
)

// unquotedBinding matches a value such as 0-31|32-63, which one template for sidecars leaves without quotes.
var unquotedBinding = regexp.MustCompile(`("omp_threads_bind"\s*:\s*)([0-9]+(?:[-|,][0-9]+)+|auto|all|nobind)`)

// sidecarCompanion keeps sidecars from being read as results.
func sidecarCompanion(file *source.File) error {
	name := file.PlainBase()
	if name == sidecarName || name == "stage-metadata.json" {
		return scan.Companion("it describes the results beside it")
	}
	return nil
}

// loadSidecar reads the input's sidecar. A missing one is empty. So is a broken one, which is also a problem.
func loadSidecar(in *scan.Input) *sidecar {
	file := in.File.Sibling(sidecarName)
	if file == nil {
		file = in.File.Sibling("../" + sidecarName)
	}
	if file == nil {
		return &sidecar{}
	}

	doc, err := parseSidecar(file)
	if err != nil {
		problem := scan.ProblemOf(file.Name, err)
		problem.Message += "; the runs that it describes are read without its settings"
		in.Sink.Record(problem)
		return &sidecar{}
	}

	members := doc.Index()
	s := &sidecar{time: scan.StampOf(members["timestamp"])}
	scan.CopyKeys(&s.config, members, sidecarConfig...)
	scan.CopyKeys(&s.meta, members, sidecarMeta...)
	return s
}

func parseSidecar(file *source.File) (jsondoc.Node, error) {
	data, err := file.ReadAll()
	if err != nil {
		return jsondoc.Node{}, err
	}

	doc, err := scan.ParseObject(data)
	if err != nil {
		quoted := unquotedBinding.ReplaceAll(data, []byte(`$1"$2"`))
		return scan.ParseObject(quoted)
	}
	return doc, nil
}

// describe gives a new run the sidecar's time and fields.
func (s *sidecar) describe(run *scan.Draft) {
	run.Time = s.time
	run.Config = slices.Clone(s.config)
	run.Meta = slices.Clone(s.meta)
	run.DeclareMeta("test_name", record.RoleLabel)
}
