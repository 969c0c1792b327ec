package serving

import (
	"fmt"
	"testing"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

func TestUnknownNumbersAreSureSettingsOnlyAmongTheArguments(t *testing.T) {
	for doc, want := range map[string]string{
		`{"request_rate": 1, "novel": 2, "duration": 3, "share": 0.85}`: "[{novel setting} {share label}]",
		`{"request_rate": 1, "duration": 3, "peak": 0.123456789}`:       "[{peak per-run}]",
		`{"request_rate": 1, "duration": 3, "gpu_usage": 0.5}`:          "[]",
		`{"accepted": 4, "duration": 3, "request_rate": 1}`:             "[{accepted label}]",
	} {
		run := &scan.Draft{}
		addUnknownKeys(run, jsondoc.Parse(doc))
		if got := fmt.Sprint(run.Roles); got != want || len(run.Meta) != len(run.Roles) {
			t.Errorf("%s gives the meta %v and the roles %s, want %s", doc, run.Meta, got, want)
		}
	}
}
