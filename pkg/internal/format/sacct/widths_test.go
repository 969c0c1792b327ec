package sacct

import (
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
)

func TestAccentsDoNotShiftARow(t *testing.T) {
	spans := dashes().FindAllStringIndex("---------- --- ---", -1)
	for padding, test := range map[string]struct{ row, name string }{
		"by bytes":      {row: "  été-é   4  16", name: "été-é"},
		"by characters": {row: "  éééééééé   4  16", name: "éééééééé"},
		"by width":      {row: "  计算计算   4  16", name: "计算计算"},
	} {
		got := lists.Map(cutAtSpans(test.row, spans), strings.TrimSpace)
		if !slices.Equal(got, []string{test.name, "4", "16"}) {
			t.Errorf("padded %s: got %q", padding, got)
		}
	}
}
