package format

import (
	"errors"
	"regexp"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

const sidecarName = "test-metadata.json"

// A sidecar is what test-metadata.json says of the results beside or below it.
type sidecar struct {
	config, meta record.Fields
	time         string
}

var (
	sidecarConfig = []string{
		"platform", "model", "workload", "core_count", "tensor_parallel", "vllm_version", "vllm_caching_mode", "backend",
		"vllm_dtype", "model_precision", "quantization_method", "vllm_kv_cache_size", "vllm_max_model_len",
		"scenario", "requested_cores", "embedding_random_input_len", "scenario_name", "request_type", "dataset_name", "audio_format",
	}
	sidecarMeta = []string{
		"test_run_id", "test_name", "config_type", "core_config_name", "cpuset_cpus", "cpuset_mems", "omp_num_threads", "omp_threads_bind",
		"model_source", "vllm_mode", "vllm_endpoint_url", "vllm_container_image", "guidellm_container_image", "guidellm_version",
		"guidellm_profile", "vllm_bench_version", "tokenizer", "dataset_config", "dataset_split", "audio_bitrate", "audio_sample_rate",
	}
	// One upstream template leaves a value such as 0-31|32-63 without quotes.
	unquotedBinding = regexp.MustCompile(`("omp_threads_bind"\s*:\s*)([0-9]+(?:[-|,][0-9]+)+|auto|all|nobind)`)
)

func sidecarCompanion(file *source.File) string {
	if name := file.PlainBase(); name == sidecarName || name == "stage-metadata.json" {
		return "it describes the results beside it"
	}
	return ""
}

// sidecar reads the file's sidecar once. A broken one is a problem, and adds nothing.
func (in *input) sidecar() *sidecar {
	if in.settings != nil {
		return in.settings
	}
	in.settings = &sidecar{}
	file := in.File.Sibling(sidecarName)
	if file == nil {
		file = in.File.Sibling("../" + sidecarName)
	}
	if file == nil {
		return in.settings
	}
	doc, err := readSidecar(file)
	if err != nil {
		problem := scan.ProblemOf(file.Name, err)
		problem.Message += "; the runs that it describes are read without its settings"
		in.Sink.Record(problem)
		return in.settings
	}
	members := doc.Index()
	copyKeys(&in.settings.config, members, sidecarConfig...)
	copyKeys(&in.settings.meta, members, sidecarMeta...)
	in.settings.time = scan.StampOf(members["timestamp"])
	return in.settings
}

func readSidecar(file *source.File) (jsondoc.Node, error) {
	data, err := file.ReadAll()
	if err != nil {
		return jsondoc.Node{}, err
	}
	doc, err := jsondoc.ParseDocument(data)
	if err != nil {
		doc, err = jsondoc.ParseDocument(unquotedBinding.ReplaceAll(data, []byte(`$1"$2"`)))
	}
	if err == nil && !doc.IsObject() {
		err = errors.New("it is not a JSON object")
	}
	return doc, err
}

// newRun starts a run with the sidecar's settings.
func (s *sidecar) newRun() *record.Run {
	return &record.Run{
		Time:   s.time,
		Config: append(make(record.Fields, 0, len(s.config)+6), s.config...),
		Meta:   append(make(record.Fields, 0, len(s.meta)+6), s.meta...),
	}
}

// setDefault sets a key that the sidecar has not.
func setDefault(fields *record.Fields, key string, value record.Value) {
	if fields.Get(key).Absent() {
		fields.Set(key, value)
	}
}

func setTime(run *record.Run, node jsondoc.Node) {
	if stamp := scan.StampOf(node); stamp != "" {
		run.Time = stamp
	}
}
