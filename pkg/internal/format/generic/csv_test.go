package generic_test

import (
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/format/generic"
	"bx/pkg/internal/input/scan"
)

// readWith reads one file that the user named, under the options.
func readWith(t *testing.T, options generic.Options, name, text string) ft.Result {
	t.Helper()
	return ft.Scan(t, format.Options{Generic: options}, ft.Files{name: text}, name)
}

func TestEachRowIsARun(t *testing.T) {
	const text = ",# Name ,Size (MB),Wait,wait,,cpu_ms\n" +
		"0,sort,4,1.5 s,7,x,20\n" +
		"1,sort,8,500 ms,N/A,y,30\n"
	runs := ft.Read(t, "t.csv", text).Clean(t, 2)

	ft.Want(t, "config", ft.Pairs(runs[0].Config), "name=sort column_6=x")
	ft.Want(t, "meta", ft.Meta(runs[0]), "index=0")
	ft.Want(t, "first metrics", ft.Metrics(runs[0]), "size=4MB wait=1.5s wait_column_5=7 cpu_ms=20ms")
	ft.Want(t, "second metrics", ft.Metrics(runs[1]), "size=8MB wait=0.5s cpu_ms=30ms")
}

func TestConfigMakesANumericColumnASetting(t *testing.T) {
	options := generic.Options{Configs: []string{"Load", "size"}}
	result := readWith(t, options, "t.csv", "load;time\n0,5;12,25\n")

	run := result.Clean(t, 1)[0]
	ft.Want(t, "config", ft.Pairs(run.Config), "load=0.5")
	ft.Want(t, "metrics", ft.Metrics(run), "time=12.25")
	result.WantNotes(t, "t.csv: --config size names no column")
}

func TestDecimalSettlesAnAmbiguousNumber(t *testing.T) {
	const text = "name\tops\nx\t1,234\n"
	ft.Read(t, "t.tsv", text).WantProblems(t, "--decimal")

	for mark, want := range map[string]string{"point": "ops=1234", "comma": "ops=1.234"} {
		run := readWith(t, generic.Options{Decimal: mark}, "t.tsv", text).Clean(t, 1)[0]
		ft.Want(t, mark, ft.Metrics(run), want)
	}
}

func TestBadCellCostsThatCellAlone(t *testing.T) {
	result := ft.Read(t, "t.csv", "name,a,b\nx,1,2\nx,oops,3\nx,oops,\nx,,\nx,4,5\n")

	result.WantProblems(t,
		`t.csv:3: a is "oops", not a number; if the column is a setting, give --config a`,
		`t.csv:4: a is "oops"`,
		"t.csv:5: the row has no number",
	)
	ft.Want(t, "runs", len(result.Runs), "3")
	ft.Want(t, "the rest of the row", ft.Metrics(result.Runs[1]), "b=3")
}

func TestRowThatSumsUpOthersIsLeftOut(t *testing.T) {
	for _, text := range []string{
		"run,time\n1,5\n2,7\nMean,6\n",
		"name,host,time\na,x,5\nb,x,7\nSum,,12\n",
		"name,time\na,5\nb,7\nTotal,12\n",
	} {
		result := ft.Read(t, "t.csv", text)
		result.Clean(t, 2)
		result.WantNotes(t, "t.csv:4: the row")
	}
}

func TestBenchmarkNamedLikeASummaryIsKept(t *testing.T) {
	ft.Read(t, "t.csv", "name,time\nsum,5\ntotal,7\ntotal,8\n").Clean(t, 3)
}

func TestUnreadTimeIsNotedOnce(t *testing.T) {
	ft.Read(t, "t.csv", "date,ops\n3/1,5\n3/2,6\n").WantNotes(t, `t.csv: times such as "3/1" are not read`)
	ft.Read(t, "t.jsonl", `{"date": "3/1", "ops": 5} {"date": "3/2", "ops": 6}`).WantNotes(t, `such as "3/1"`)
}

func TestDoubtfulTableIsReadOnlyIfNamed(t *testing.T) {
	for _, test := range []struct{ name, text, why string }{
		{name: "summary.csv", text: "name,mean,sd\na,5,1\n", why: "holds statistics"},
		{name: "t.csv", text: "key,value\na,1\nb,2\nc,3\nd,4\ne,p\nf,q\ng,r\nh,s\n", why: "mixes numbers and words"},
		{name: "t.md", text: "name,time\na,5\n", why: "no format"},
		{name: "t.txt", text: "name|time\na|5\n", why: "no format"},
	} {
		walked := ft.Scan(t, format.Options{}, ft.Files{test.name: test.text})
		walked.WantSkip(t, test.name, scan.SkipNoResults, test.why)

		if named := ft.Read(t, test.name, test.text); len(named.Runs) == 0 {
			t.Errorf("%q gives no run when it is named", test.text)
		}
	}
}

func TestTableWithoutRunsSaysWhy(t *testing.T) {
	ft.Read(t, "t.csv", "name,time\n").WantProblems(t, "a header and no rows")
	ft.Read(t, "t.csv", "1,2\n3,4\n").WantProblems(t, "t.csv:1: the table has no header row")
	ft.Read(t, "t.csv", "name,host\na,x\n").WantSkip(t, "t.csv", scan.SkipNoResults, "no numeric column")
}

func TestTableBesideAToolsJSONIsARepeat(t *testing.T) {
	result := ft.Scan(t, format.Options{}, ft.Files{
		"tool.csv":  "command,time\na,1\n",
		"tool.json": `{"results": [{"command": "a", "mean": 1, "times": [1]}]}`,
		"own.csv":   "name,time\na,1\n",
		"own.json":  `{"time": 2}`,
	})

	result.Clean(t, 3)
	result.WantSkip(t, "tool.csv", scan.SkipRepeat, "it repeats tool.json")
}
