package report

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset/datasettest"
)

func TestTiedLeadsAndAbsentSidesAreTold(t *testing.T) {
	rival := func(n int, leader, name, outcome, standing string) string {
		return fmt.Sprintf(`{"kind":"diff","config":{"n":%d},"by":"build","base":%q,"case":%q,"metric":"time",`+
			`"better":"lower","base_n":3,"n":3,"base_mean":10,"mean":11,"change":10,"verdict":"unsure",`+
			`"best":{"metric":"time","outcome":%q,"standing":%q}}`, n, leader, name, outcome, standing)
	}
	lines := []string{
		rival(1, "a", "b", "tied", "tied"), rival(1, "a", "c", "tied", "behind"),
		rival(2, "a", "b", "tied", "tied"), rival(2, "a", "c", "tied", "behind"),
		rival(3, "b", "c", "sole", "behind"),
	}

	checkSays(t, markdownOf(datasettest.Parse(t, strings.Join(lines, "\n"))),
		"**Those leads are all ties.**", "In 1, not every build has a result.", "**No result**: build a in n=3.")
}
