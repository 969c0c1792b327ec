package command

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// After about a thousand lines that are alike, a file is read by a stencil. These tests
// give each file also in a spelling that no stencil fits, and expect the same result.

// A testRow holds the cells of one row, as they are written in a table.
type testRow struct{ name, status, score, time string }

// oddities each change a usual row to one that means something else, or that is hard to cut.
var oddities = []func(*testRow){
	func(r *testRow) { r.status = "failed" },
	func(r *testRow) { r.time = "0" },
	func(r *testRow) { r.time = "-1" },
	func(r *testRow) { r.time = "1.5e1" },
	func(r *testRow) { r.time = "1e999" },
	func(r *testRow) { r.time = "timeout" },
	func(r *testRow) { r.time = "" },
	func(r *testRow) { r.score = "1772366400" },
	func(r *testRow) { r.score = "-3" },
	func(r *testRow) { r.name = "" },
	func(r *testRow) { r.name = "mean" },
	func(r *testRow) { r.name = "12" },
	func(r *testRow) { r.name = "b1,ok" },
	func(r *testRow) { r.name = `b1"` },
	func(r *testRow) { r.name = `b1\` },
	func(r *testRow) { r.name = "two\nlines" },
	func(r *testRow) { r.name = "https://user:hunter2@example.com" },
}

// steadyRows gives rows of which one in sixty is odd, after a start that has none.
func steadyRows(count int) []testRow {
	const usualStart = 1500
	random := rand.New(rand.NewPCG(8, 1))

	rows := make([]testRow, count)
	for i := range rows {
		rows[i] = testRow{
			name:   fmt.Sprint("b", random.IntN(6)),
			status: "ok",
			score:  fmt.Sprintf("%.1f", float64(1+random.IntN(3))/2),
			time:   fmt.Sprintf("%.*f", 1+random.IntN(9), 10+random.Float64()),
		}
		if i > usualStart && random.IntN(60) == 0 {
			oddities[random.IntN(len(oddities))](&rows[i])
		}
	}
	return rows
}

// asTable writes rows as CSV. Quotes around every time keep a stencil away.
func asTable(rows []testRow, lineEnd string, quotesTimes bool) string {
	quoted := func(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }

	var text strings.Builder
	text.WriteString("name,status,score,time_ms" + lineEnd)
	for _, r := range rows {
		if strings.ContainsAny(r.name, ",\"\n") {
			r.name = quoted(r.name)
		}
		if quotesTimes {
			r.time = quoted(r.time)
		}
		text.WriteString(strings.Join([]string{r.name, r.status, r.score, r.time}, ",") + lineEnd)
	}
	return text.String()
}

// asLines writes rows as JSON lines. A time that is no number is left bare, which makes a bad line.
func asLines(rows []testRow) string {
	var text strings.Builder
	for _, r := range rows {
		fmt.Fprintf(&text, `{"name":%q,"status":%q,"score":%s,"time_ms":%s}`+"\n", r.name, r.status, r.score, r.time)
	}
	return text.String()
}

// respelt puts a space into every other line, so that no two neighbours fit one stencil.
func respelt(lines string) string {
	var text strings.Builder
	for i, line := range strings.SplitAfter(lines, "\n") {
		if i%2 == 1 {
			line = strings.Replace(line, `,"status"`, `, "status"`, 1)
		}
		text.WriteString(line)
	}
	return text.String()
}

// wantSameOutcome runs a command on two spellings of a file. It returns the output, which must be the same.
func wantSameOutcome(t *testing.T, name, steady, plain string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	outcomeOf := func(text string) string {
		out, messages, code := call("", append(args, fixture.Write(t, path, text))...)

		// A failed run is passed on as it was spelt.
		out = strings.ReplaceAll(out, `, "status"`, `,"status"`)
		return fmt.Sprint(out, messages, "exit ", code, "\n")
	}

	got, want := outcomeOf(steady), outcomeOf(plain)
	wantLines := strings.SplitAfter(want, "\n")
	for i, line := range strings.SplitAfter(got, "\n") {
		if line != wantLines[i] {
			t.Fatalf("%q, line %d:\n got %.600s\nwant %.600s", args, i+1, line, wantLines[i])
		}
	}
	return got
}

func TestALongTableIsScannedAsOneWithQuotesIs(t *testing.T) {
	rows := steadyRows(9000)
	for _, lineEnd := range []string{"\n", "\r\n"} {
		steady, plain := asTable(rows, lineEnd, false), asTable(rows, lineEnd, true)
		out := wantSameOutcome(t, "rows.csv", steady, plain, "bx-scan")
		if strings.Count(out, `"kind":"run"`) < 8900 || strings.Contains(out, "hunter2") {
			t.Errorf("runs are lost, or a password is not:\n%.600s", out)
		}
	}
}

func TestALongTableWithAnEmptyColumnIsScannedAsOneWithQuotesIs(t *testing.T) {
	rows := steadyRows(9000)
	for i := range rows {
		if i%700 != 699 {
			rows[i].score = ""
		}
	}
	wantSameOutcome(t, "rows.csv", asTable(rows, "\n", false), asTable(rows, "\n", true), "bx-scan")
}

func TestTheEndOfALongTableIsStillChecked(t *testing.T) {
	table := "name,time_ms\n" + strings.Repeat("a,10.25\na,10.75\n", 1500)
	for ending, want := range map[string]string{
		"a,10":         ":3002: ",
		"a,1,2\n":      ":3002: ",
		"mean,10.50\n": `:3002: the row "mean" sums up others`,
	} {
		out, messages, _ := call(table+ending, "bx-scan")
		if runs := strings.Count(out, `"kind":"run"`); runs != 3000 || !strings.Contains(messages, want) {
			t.Errorf("after %q there are %d runs, and the messages %q", ending, runs, messages)
		}
	}
}

func TestLongJSONLinesAreScannedAsIfEachWereSpeltOtherwise(t *testing.T) {
	lines := asLines(steadyRows(9000))
	out := wantSameOutcome(t, "rows.jsonl", lines, respelt(lines), "bx-scan")
	if strings.Count(out, `"kind":"run"`) < 8900 || !strings.Contains(out, `"kind":"problem"`) {
		t.Errorf("runs or problems are lost:\n%.600s", out)
	}
}

// wellFormed leaves out the rows that make bad JSON, at which a filter stops.
func wellFormed(rows []testRow) (good []testRow) {
	for _, r := range rows {
		if r.time != "" && r.time != "timeout" && r.time != "1e999" {
			good = append(good, r)
		}
	}
	return good
}

func TestLongStreamsAreGroupedAsIfEachLineWereSpeltOtherwise(t *testing.T) {
	// A stencil serves only the chunks that are cut after it was made, so the streams are long.
	lines := asLines(wellFormed(steadyRows(60_000)))
	runs := pipe(t, asLines(wellFormed(steadyRows(20_000))), "bx-scan")

	for _, stream := range []string{lines, runs} {
		for _, args := range [][]string{{"bx-cv"}, {"bx-group", "--also", "score"}, {"bx-group", "--by", "score"}} {
			out := wantSameOutcome(t, "rows.ndjson", stream, respelt(stream), args...)
			if !strings.Contains(out, `"values":`) {
				t.Errorf("%q gives no values: %.600s", args, out)
			}
		}
	}
}

func TestABadLineAmongManyGoodOnesHasItsNumber(t *testing.T) {
	good := strings.Repeat(`{"name":"a","time_ms":1.5}`+"\n", 100_000)
	for _, bad := range []string{`{"name":"a","time_ms":1.}`, "{\"name\":\"a\x01\\x\",\"time_ms\":1.5}"} {
		_, messages, code := call(good+bad+"\n"+good, "bx-cv")
		if code != 2 || !strings.Contains(messages, ":100001: ") {
			t.Errorf("%s: exit %d, %s", bad, code, messages)
		}
	}
}
