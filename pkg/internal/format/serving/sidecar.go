package serving

import (
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A test's sidecar lies beside its results, or one folder above. That of a stage lies beside them, and overrules it.
const (
	testSidecarName  = "test-metadata.json"
	stageSidecarName = "stage-metadata.json"
)

// A sidecar is what those two files say of a result.
type sidecar struct {
	config record.Fields
	meta   record.Fields
	time   string
	// docs are the files' objects, the stage's first.
	docs []jsondoc.Node
}

var (
	// sidecarConfig are the settings, which tell one configuration from another.
	sidecarConfig = []string{
		"platform", "model", "workload", "core_count", "tensor_parallel", "vllm_version", "vllm_caching_mode",
		"backend", "vllm_dtype", "model_precision", "quantization_method", "vllm_kv_cache_size",
		"vllm_max_model_len", "scenario", "requested_cores", "embedding_random_input_len", "scenario_name",
		"request_type", "dataset_name", "audio_format",
	}
	// sidecarMeta are circumstances, which may differ between repeats, but for sidecarSettings.
	sidecarMeta = []string{
		"test_run_id", "test_name", "config_type", "core_config_name", "cpuset_cpus", "cpuset_mems",
		"omp_num_threads", "omp_threads_bind", "model_source", "vllm_mode", "vllm_endpoint_url",
		"vllm_container_image", "guidellm_container_image", "guidellm_version", "guidellm_profile",
		"vllm_bench_version", "tokenizer", "dataset_config", "dataset_split", "audio_bitrate", "audio_sample_rate",
	}
	sidecarSettings = []string{
		"test_name", "omp_num_threads", "vllm_mode", "tokenizer",
		"dataset_config", "dataset_split", "audio_bitrate", "audio_sample_rate",
	}
	// sidecarLeftOut tell how the test went, or list its other stages.
	sidecarLeftOut = []string{
		"test_duration", "test_duration_seconds", "duration", "duration_seconds", "benchmark_timings",
		"total_successful_requests", "total_requests", "successful_requests", "min_requests_per_benchmark",
		"ietf_sample_warning", "stages", "stages_completed", "stage_index", "scenario_description", "description",
	}
)

// circumstanceKey matches the further keys of a sidecar that tell where and with which tools a test ran.
var circumstanceKey = parse.NewPattern(
	`^environment\.|cpuset|(?:^|[._])(?:version|container|container_image|kernel|node_name|user|clock_sync_method)$`)

// unquotedBinding matches a value such as 0-31|32-63, which one template for sidecars leaves without quotes.
var unquotedBinding = parse.NewPattern(`("omp_threads_bind"\s*:\s*)([0-9]+(?:[-|,][0-9]+)+|auto|all|nobind)`)

// sidecarCompanion keeps sidecars from being read as results.
func sidecarCompanion(file *source.File) error {
	name := file.PlainBase()
	if name == testSidecarName || name == stageSidecarName {
		return scan.Companion("it describes the results beside it")
	}
	return nil
}

// loadSidecar reads the input's sidecars.
func loadSidecar(in *scan.Input) *sidecar {
	file := in.File.Sibling(testSidecarName)
	if file == nil {
		file = in.File.Sibling("../" + testSidecarName)
	}
	test := readSidecar(in, file)
	stage := readSidecar(in, in.File.Sibling(stageSidecarName))

	s := &sidecar{time: scan.StampOf(test.Get("timestamp"))}
	s.docs = lists.Filter([]jsondoc.Node{stage, test}, jsondoc.Node.Exists)
	for _, doc := range slices.Backward(s.docs) {
		// A sidecar has few of the many keys.
		members := doc.Index()
		isPresent := func(key string) bool { return members[key].Exists() }
		scan.CopyKeys(&s.config, members, lists.Filter(sidecarConfig, isPresent)...)
		scan.CopyKeys(&s.meta, members, lists.Filter(sidecarMeta, isPresent)...)
	}
	return s
}

// readSidecar gives no value for a missing file. Nor does it for a broken one, which is also a problem.
func readSidecar(in *scan.Input, file *source.File) jsondoc.Node {
	if file == nil {
		return jsondoc.Node{}
	}

	doc, err := parseSidecar(file)
	if err != nil {
		problem := scan.ProblemOf(file.Name, err)
		problem.Message += "; the runs that it describes are read without its settings"
		in.Sink.Record(problem)
		return jsondoc.Node{}
	}
	return doc
}

func parseSidecar(file *source.File) (jsondoc.Node, error) {
	data, err := file.ReadAll()
	if err != nil {
		return jsondoc.Node{}, err
	}

	doc, err := scan.ParseObject(data)
	if err != nil {
		quoted := unquotedBinding().ReplaceAll(data, []byte(`$1"$2"`))
		return scan.ParseObject(quoted)
	}
	return doc, nil
}

// describe gives a new run the sidecar's time and fields.
func (s *sidecar) describe(run *scan.Draft) {
	run.Time = s.time
	run.Config = withRoom(s.config)
	run.Meta = withRoom(s.meta)
	run.Declare(record.RoleSetting, sidecarSettings...)
}

// withRoom returns a copy of the fields, with room for those that most results add.
func withRoom(fields record.Fields) record.Fields {
	const room = 8
	return append(make(record.Fields, 0, len(fields)+room), fields...)
}

// keepSettings adds all else that the sidecars say. It comes last, so that the result's own values win.
func (s *sidecar) keepSettings(run *scan.Draft) {
	before := len(run.Meta)
	for _, doc := range s.docs {
		keepUnmeasured(run, "", doc, sidecarLeftOut...)
	}

	for _, field := range run.Meta[before:] {
		if circumstanceKey().MatchString(field.Key) {
			run.Roles = run.Roles.Without(field.Key)
		}
	}
}
