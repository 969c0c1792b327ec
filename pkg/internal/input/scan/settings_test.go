package scan

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

func TestKeepSettingsFlattensAWholeBlock(t *testing.T) {
	draft := &Draft{}
	draft.Config = fieldsOf("s.size=1")
	draft.KeepSettings("s", jsondoc.Parse(`{
		"size": 2, "cache": {"on": true, "hits": 9, "none": null}, "sizes": [1, 2], "empty": [],
		"stages": [{"n": "4"}, {"n": 8}], "port": 80
	}`), "cache.hits")
	draft.Declare(record.RoleLoad, "s.size", "s.stages.1.n", "missing")

	check(t, "meta", draft.Meta, "[{s.cache.on true} {s.sizes 1,2} {s.stages.0.n 4} {s.stages.1.n 8}]")
	check(t, "roles", draft.Roles,
		"[{s.cache.on setting} {s.sizes setting} {s.stages.0.n setting} {s.stages.1.n load} {s.size load}]")
}

func TestKeepSettingsNeverDeclaresTheFileASetting(t *testing.T) {
	draft := &Draft{}
	draft.KeepSettings("", jsondoc.Parse(`{"file": "a", "dir": "b", "n": 1}`))
	check(t, "roles", draft.Roles, "[{n setting}]")
}

func TestKeepSettingsWithholdsCredentials(t *testing.T) {
	draft := &Draft{}
	draft.KeepSettings("", jsondoc.Parse(`{
		"api_key": "hunter2", "headers": {"X-Team": "hunter2"}, "note": "sk-hunter2hunter2",
		"argv": ["--api-key", "hunter2"], "env": [{"name": "HF_TOKEN", "value": "hunter2"}],
		"pairs": [["Authorization", "hunter2"]], "max_tokens": 8
	}`))

	if text := fmt.Sprint(draft.Meta); strings.Contains(text, "hunter2") || !strings.Contains(text, "{max_tokens 8}") {
		t.Errorf("the meta is %s", text)
	}
}

func TestDoubtfulSettingsAreWithheldAndStayApart(t *testing.T) {
	draft := &Draft{}
	draft.KeepSettings("", jsondoc.Parse(`{"a": {"pass": "inline"}, "b": {"pass": "unroll"}, "seed": {"value": 4}}`))

	a, b := draft.Meta.Get("a.pass").String(), draft.Meta.Get("b.pass").String()
	if len(draft.Meta) != 2 || a == b || a == "inline" {
		t.Errorf("the meta is %v", draft.Meta)
	}
}

func TestLongSettingsStayApart(t *testing.T) {
	long := strings.Repeat("x", 1000)
	draft := &Draft{}
	draft.KeepSetting("a", record.Text(long+"1"))
	draft.KeepSetting("b", record.Text(long+"2"))

	a, b := draft.Meta.Get("a").String(), draft.Meta.Get("b").String()
	if a == b || len(a) > maxSettingLength {
		t.Errorf("the values are %q and %q", a, b)
	}
}

func TestNamesRunGoesByWholeWords(t *testing.T) {
	for _, field := range strings.Fields(`port=1 server.ncclPort=1 random_seed=1 job_id=1 base_url=x output_dir=x
		result_filename=x output.artifact_directory=x start_time=1 run_number=1
		target=http://a:1 when=2026-03-01T10:00:00
		ref=123e4567-e89b-12d3-a456-426614174000`) {
		key, value, _ := strings.Cut(field, "=")
		if !NamesRun(key, value) {
			t.Errorf("%s is taken for a setting", field)
		}
	}
	for _, field := range strings.Fields(`transport=tcp grid=2 model_id=x model_path=x min_time=1 host_cache_size=1
		output_len=8 data=https://a/b.json timeout=3 revision=2026-03-01 max_number=5`) {
		key, value, _ := strings.Cut(field, "=")
		if NamesRun(key, value) {
			t.Errorf("%s is taken to name a run", field)
		}
	}
}
