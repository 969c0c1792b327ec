package command

import (
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// savedRecords stands for what users have saved. The file is never regenerated.
func savedRecords(t *testing.T) string {
	t.Helper()
	return fixture.Read(t, fixture.Root("testdata", "v1.ndjson"))
}

func TestVersionOneRecordsRenderInEveryFormat(t *testing.T) {
	for format, want := range map[string]string{
		"md":   "# Repeatability",
		"csv":  "metric",
		"json": `"metric"`,
		"svg":  "<svg",
		"png":  "\x89PNG",
		"html": "<html",
	} {
		if output := pipe(t, savedRecords(t), "bx-render", format); !strings.Contains(output, want) {
			t.Errorf("the %s output lacks %q", format, want)
		}
	}
}

func TestVersionOneRecordsPassThroughTheFilters(t *testing.T) {
	for _, filter := range []string{"bx-group", "bx-cv"} {
		report := pipe(t, savedRecords(t), filter, "|", "bx-render", "md")
		for _, want := range []string{"# Comparison", "graded result", "# Trendlines", "no elapsed time"} {
			if !strings.Contains(report, want) {
				t.Errorf("after %s the report lacks %q", filter, want)
			}
		}
	}
}
