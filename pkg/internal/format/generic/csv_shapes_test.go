package generic_test

import (
	"archive/zip"
	"fmt"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// describeRuns spells each run as its config and its metrics.
func describeRuns(runs []*record.Run) string {
	describe := func(run *record.Run) string { return strings.TrimSpace(ft.Pairs(run.Config) + " " + ft.Metrics(run)) }
	return strings.Join(lists.Map(runs, describe), "; ")
}

func TestShapesOfOneTable(t *testing.T) {
	for shape, text := range map[string]string{
		"a title with a comma":  "Lab notes,Tuesday\nname,time\nx,4\nx,6\n",
		"a title set off":       "Lab A,Jo\n\nname,time\nx,4\nx,6\n",
		"settings above":        "Report,June\nHost,h\nRuns,2\n\nname,time\nx,4\nx,6\n",
		"Markdown":              "# A, b\n\n| name | time |\n|:--|--:|\n| `x` | **4** |\n| x | 6 |\n\nEnd.\n",
		"a code fence":          "```csv\nname,time\nx,4\nx,6\n```\n",
		"a drawn box":           "+--+--+\n| name | time |\n+--+--+\n| x | 4 |\n| x | 6 |\n+--+--+\n",
		"R's write.table":       "\"name\" \"time\"\n\"1\" \"x\" 4\n\"2\" \"x\" 6\n",
		"pandas' print":         "  name  time\n0    x     4\n1    x     6\n",
		"names without heading": ",time\nx,4\nx,6\n",
		"a column for each run": "name,time_run1,time_run2,mean\nx,4,6,5\n",
		"summaries by run":      "name,run,time\nx,1,4\nx,2,6\nx,avg,5\nx,max,6\nx,std,1.4\n",
		"subtotals":             "name,time\nx,4\nx,6\nx Average,5\nGrand Total,10\n",
		"a mean by its value":   "name,time\nx,4\nx,6\nMean,5.0\n",
		"an unlabelled total":   "name,time\nx,4\nx,6\n,10\n",
		"no final line break":   "name,time\nx,4\nx,6",
	} {
		t.Run(shape, func(t *testing.T) {
			ft.Want(t, "runs", describeRuns(ft.Read(t, "t.txt", text).Clean(t, 2)), "name=x time=4; name=x time=6")
		})
	}
}

func TestHeadingsAndUnits(t *testing.T) {
	for text, want := range map[string]string{
		"50%,99.9%\n3,8\n":                      "50%=3 99.9%=8",
		"rps,50%\n-,%\n3,8\n":                   "rps=3 50%=8%",
		"name,cpu\nx,45%\n":                     "name=x cpu=45%",
		"name,wait\n,ms\nx,3\n":                 "name=x wait=3ms",
		"real\n0m2.5s\n1m30s\n":                 "real=2.5s; real=90s",
		"size,Run 1 (ms),Run 2 (ms)\n8,3,4\n":   "size=8 value=3ms; size=8 value=4ms",
		"op,1st try,2nd try,memory\nx,3,4,70\n": "op=x value=3 memory=70; op=x value=4",
		"op,sample_10,top_1\nx,3,4\n":           "op=x sample_10=3 top_1=4",
		"op,wait\nsum,5\nmin,3\nmean,7\n":       "op=sum wait=5; op=min wait=3; op=mean wait=7",
	} {
		t.Run(want, func(t *testing.T) {
			result := ft.Read(t, "t.csv", text)
			result.WantProblems(t)
			ft.Want(t, "runs", describeRuns(result.Runs), want)
		})
	}
}

func TestAnAmbiguousTableGetsOneMessage(t *testing.T) {
	for _, test := range []struct{ text, problem, runs string }{
		{text: "t\n4\n2s\n6\n", problem: `:3: t is "2s", with a unit`, runs: "t=4; t=6"},
		{text: "t\n4s\n2\n6s\n", problem: `:3: t is "2", without the unit`, runs: "t=4s; t=6s"},
		{text: "Lab A,Jo\nop,flop\nx,4\n", problem: "if line 1 is a title", runs: "lab a=x jo=4"},
		{text: ",t,t\n,mean,std\nx,4,1\n", problem: ":2: this row and line 1 both look like the header"},
		{text: "op,t\nx,4\n\nop,mem\nx,70\n", problem: ":4: a second table starts here"},
		{text: "|op|t|\n|---|---|\n|x|4|\n# New\n|op|t|\n|---|---|\n|x|9|\n", problem: ":4: a second table"},
		{text: "a,1\nb,2\nc,oops\nd,4\n", problem: "no header row"},
		{text: "op,1,2\nx,4,6\n", problem: "a heading cannot be a bare number"},
		{text: "op,t\nx,4 ± 1\n", problem: "are statistics"},
		{text: "op,elapsed\nx,0:01.5\n", problem: `elapsed is "0:01.5"`},
		{text: ",t\ncount,2\nmean,5\nstd,1\n50%,5\n", problem: "rows are statistics"},
		{text: "a\x00,\x00b\x00\n\x00", problem: "UTF-16 without a byte order mark"},
	} {
		t.Run(test.problem, func(t *testing.T) {
			result := ft.Read(t, "t.csv", test.text)
			result.WantProblems(t, test.problem)
			ft.Want(t, "runs", describeRuns(result.Runs), test.runs)
		})
	}
}

func TestFailuresDoNotMakeASettingOfAMetric(t *testing.T) {
	result := ft.Read(t, "t.csv", "op,t\nx,timeout\nx,timeout\nx,4\n")

	result.WantProblems(t, `:2: t is "timeout"`, `:3: t is "timeout"`)
	ft.Want(t, "runs", describeRuns(result.Runs), "op=x t=4")
}

func TestAMessageInAColumnOfErrorCodesFailsItsRun(t *testing.T) {
	runs := ft.Read(t, "t.csv", "t,error\n4,0\n5,0\n1,connection reset\n").Clean(t, 3)

	ft.Want(t, "failed", lists.Map(runs, (*record.Run).Failed), "[false false true]")
}

func TestALastCellThatIsCutShortIsRefused(t *testing.T) {
	for cells, isCut := range map[string]bool{
		"1200 1310 12":         true,
		"1.25e-06 1.5e-06 1.3": true,
		"4.125 4.251 4.1":      true,
		"4.10 4.25 4.1":        true,
		"4.5 4.6 4.":           true,
		"4.5 4.6 ":             true,
		"1200 1310 12\n":       false,
		"101 102 99":           false,
		"4.5 4.6 5":            false,
		"9000 800 70":          false,
	} {
		result := ft.Read(t, "t.csv", "a,b\n1,"+strings.ReplaceAll(cells, " ", "\n1,"))

		isRefused := len(result.Runs) == 2 && strings.Contains(strings.Join(result.Problems, ""), "cut short")
		if isRefused != isCut {
			t.Errorf("%q gives %d runs and the problems %q", cells, len(result.Runs), result.Problems)
		}
	}
}

func TestRowsMayBeLongerThanTheHeadOfAFile(t *testing.T) {
	const columns = 3000
	var header strings.Builder
	for i := range columns {
		fmt.Fprintf(&header, ",counter_number_%d", i)
	}
	row := "x" + strings.Repeat(",1234567.125", columns) + "\n"

	runs := ft.Read(t, "t.txt", "name"+header.String()+"\n"+row+row).Clean(t, 2)
	ft.Want(t, "metrics", len(runs[1].Metrics), "3000")
}

func TestATableIsARepeatOnlyOfJSONThatHoldsItsFigures(t *testing.T) {
	const tool = `{"results": [{"command": "a", "mean": 1.23456, "times": [1.23456]}]}`
	files := ft.Files{
		"rounded.csv": "command,time\na,1.235\n", "rounded.json": tool,
		"other.csv": "command,time\na,1.3\n", "other.json": tool,
		"list.csv": "op,t\nx,4\nx,6\n", "list.json": `[{"op": "x", "t": 4}, {"op": "x", "t": 6}]`,
		"longer.csv": "op,t\nx,4\nx,6\n", "longer.json": `[{"op": "x", "t": 4}]`,
	}

	result := ft.Scan(t, format.Options{}, files)
	result.WantSkip(t, "rounded.csv", scan.SkipRepeat, "it repeats rounded.json")
	result.WantSkip(t, "list.csv", scan.SkipRepeat, "it repeats list.json")
	ft.Want(t, "skipped files", len(result.Skips), "2")

	ft.Scan(t, format.Options{}, files, "rounded.csv").Clean(t, 1)
}

func TestAWorkbookGetsOneMessage(t *testing.T) {
	var content strings.Builder
	archive := zip.NewWriter(&content)
	for _, part := range []string{"[Content_Types].xml", "xl/workbook.xml", "xl/worksheets/sheet1.xml"} {
		if _, err := archive.Create(part); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}

	ft.Read(t, "r.xlsx", content.String()).WantProblems(t, "r.xlsx: this is a workbook; save it as CSV")
	ft.Read(t, "r.csv", content.String()).WantProblems(t, "r.csv: this is a workbook")
}

func TestSkippedStatisticsAreAProblemUnlessNamedAsASummary(t *testing.T) {
	const text = "op,mean,sd\nx,5,1\n"
	result := ft.Scan(t, format.Options{}, ft.Files{"new.csv": text, "summary.csv": text})

	result.WantProblems(t, "new.csv: the table holds statistics")
}
