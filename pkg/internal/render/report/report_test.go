package report

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

var update = flag.Bool("update", false, "rewrite the golden reports in testdata")

// Each testdata/NAME.ndjson must give testdata/NAME.md. The samples have round
// figures that can be checked by hand: the runs 9, 10 and 11 have a mean of 10,
// a deviation of 1 and a CV of 10%.
func TestReportsMatchTheirGoldenFiles(t *testing.T) {
	samples, err := filepath.Glob("testdata/*.ndjson")
	if err != nil || len(samples) == 0 {
		t.Fatalf("found no samples: %v", err)
	}

	for _, sample := range samples {
		name := strings.TrimSuffix(sample, ".ndjson")
		t.Run(filepath.Base(name), func(t *testing.T) {
			set := datasettest.Parse(t, fixture.Read(t, sample))
			got := string(New(set, Options{}).Document().Markdown())
			if *update {
				fixture.Write(t, name+".md", got)
			}

			if len(set.Diffs) == 0 {
				checkTablesFit(t, got)
			}
			if got != fixture.Read(t, name+".md") {
				t.Errorf("the report differs from %s.md; if it should, run the test with -update:\n%s", name, got)
			}
		})
	}
}

func checkTablesFit(t *testing.T, markdown string) {
	t.Helper()

	for line := range strings.SplitSeq(markdown, "\n") {
		if strings.HasPrefix(line, "|") && document.Width(line) > document.PageWidth {
			t.Errorf("a table is %d columns wide: %s", document.Width(line), line)
		}
	}
}

func TestSectionsComeInOrderUnderTheUsersTitle(t *testing.T) {
	set := datasettest.Parse(t, `{"kind":"run"}`+"\n"+`{"kind":"workload"}`+"\n"+`{"kind":"diff"}`)

	var titles []string
	for _, block := range New(set, Options{Title: "Nightly"}).Document() {
		if block.Level == 1 {
			titles = append(titles, block.Heading)
		}
	}
	datasettest.Equal(t, "titles", titles, "Nightly", "Workload", "Runs")
}

func tablesOf(doc document.Document) []*document.Table {
	tables := lists.Map(doc, func(block document.Block) *document.Table { return block.Table })
	return lists.Filter(tables, func(table *document.Table) bool { return table != nil })
}

// manySetups makes n setups, each less repeatable than the one before.
func manySetups(n int) *dataset.Set {
	set := &dataset.Set{}
	for i := range n {
		stat := datasettest.Stat(fmt.Sprintf("n=%d", i), "", "time", 1)
		stat.Overall = &record.Overall{AvgCV: float64(i)}
		set.Add(stat)
	}
	return set
}

func TestALongRankingKeepsBothEnds(t *testing.T) {
	rows := tablesOf(statSection(manySetups(60), Options{}).Summary)[0].Rows

	ranks := lists.Map(rows, func(row []document.Cell) string { return row[0].Text })
	datasettest.Equal(t, "ranks", ranks, "1", "2", "3", "4", "5", "…", "56", "57", "58", "59", "60")
	if rows[5][1].Text != "50 more" {
		t.Errorf("the gap says %q", rows[5][1].Text)
	}
}

func TestManyColumnsAreSpreadEvenlyOverTables(t *testing.T) {
	tables := tablesOf(statSection(manySetups(30), Options{Columns: "n"}).Details)

	widths := lists.Map(tables, func(table *document.Table) int { return len(table.Columns) })
	datasettest.Equal(t, "widths", widths, 15, 15)
}

func TestAListIsCutOnlyIfThatSavesRoom(t *testing.T) {
	items := lists.Map([]string{"a", "b", "c", "d"}, document.Bold)

	datasettest.Equal(t, "one over", lists.Map(capped(items, 3), document.Line.String), "a", "b", "c", "d")
	datasettest.Equal(t, "two over", lists.Map(capped(items, 2), document.Line.String),
		"a", "b", "… and 2 more; bx-render csv and bx-render json hold them all.")
}

// concernsOf gives each flag to a configuration of its own, and returns what the report says of them.
func concernsOf(flags ...record.Flag) []string {
	var stats []*record.Stat
	for i, flag := range flags {
		stat := datasettest.Stat(fmt.Sprintf("n=%d", i), "", "time", 1)
		stat.Flags = []record.Flag{flag}
		stats = append(stats, stat)
	}
	return lists.Map(newStatView(stats, "").concerns(), func(c concern) string { return c.line.String() })
}

func mixed(basis, fix, message string) record.Flag {
	return record.Flag{Type: record.FlagMixed, Basis: basis, Fix: fix, Message: message}
}

func TestUnlikePhasesAreToldOnceWhateverTheirWording(t *testing.T) {
	phases := concernsOf(mixed(record.BasisPhases, "fix", "one"), mixed(record.BasisPhases, "fix", "two"))
	datasettest.Equal(t, "phases", phases, "Mixed runs: one.")

	keys := concernsOf(mixed(record.BasisKeys, "by phase", "one"), mixed(record.BasisKeys, "by phase", "two"))
	datasettest.Equal(t, "keys", keys, "Mixed runs in n=0: one.", "Mixed runs in n=1: two.")
}

func TestSplitIsNotAdvisedForANumericSetting(t *testing.T) {
	got := concernsOf(mixed(record.BasisKeys, "a", "one"), mixed(record.BasisNumericSetting, "b", "two"))
	datasettest.Equal(t, "concerns", got, "Mixed runs in n=0: one.", "Mixed runs in n=1: two.")
}
