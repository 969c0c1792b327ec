package plain

import "testing"

func TestTheNumbersOfBuildsAndRowsAreMeta(t *testing.T) {
	for name, role := range map[string]string{
		"build":          "label",
		"pr":             "label",
		"buildNumber":    "label",
		"pipeline_id":    "label",
		"ci_run_attempt": "per-run",
		"Unnamed: 0":     "per-run",
	} {
		run := runOf(t, `"`+name+`":7`)
		wantFields(t, run, `{"config":{},"metrics":{"t_ms":1},"roles":{"`+name+`":"`+role+`"}}`)
	}
}

func TestABuildMayBeASettingOrATime(t *testing.T) {
	wantFields(t, runOf(t, `"build":"debug"`), `{"config":{"build":"debug"}}`)
	wantFields(t, runOf(t, `"build":2.5`), `{"metrics":{"t_ms":1,"build":2.5}}`)
}
