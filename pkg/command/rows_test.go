package command

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// Long files of rows take shortcuts at every stage. These tests compare them with the plain ways.

// randomRows gives objects that are mostly alike, with stretches of other kinds between them.
func randomRows(count int) []string {
	random := rand.New(rand.NewPCG(6, 1))
	endings := []string{
		``, ``, ``, `,"status":"ok"`, `,"status":"failed"`, `,"cached":true`, `,"note":null`, `,"run":3`,
		`,"url":"https://user:hunter2@example.com"`, `,"requests":10,"errors":1`, `,"gc":{"pause_ms":2.5}`,
		`,"date":"2026-03-01T10:00:00Z"`, `,"label":"é \"x\""`,
	}

	var rows []string
	for len(rows) < count {
		ending := endings[random.IntN(len(endings))]
		for range 1 + random.IntN(300) {
			row := fmt.Sprintf(`{"name":"b%d","time_ms":%.3f%s}`, random.IntN(4), 10+random.Float64(), ending)
			rows = append(rows, row)
		}
	}
	return rows
}

func TestLinesAreScannedAsTheElementsOfAnArrayAre(t *testing.T) {
	rows := randomRows(8000)
	want := pipe(t, "["+strings.Join(rows, ",\n")+"]", "bx-scan")
	got := pipe(t, strings.Join(rows, "\r\n")+"\r\n", "bx-scan")

	if got != want || strings.Count(got, "\n") != len(rows) {
		t.Errorf("got %d bytes of runs that differ from the %d of the array", len(got), len(want))
	}
	if strings.Contains(got, "hunter2") {
		t.Error("a password was passed on")
	}
}

func TestLongStreamsOfRunsAreReadAsIfEachWereSpeltOtherwise(t *testing.T) {
	runs := pipe(t, strings.Join(randomRows(8000), "\n")+"\n", "bx-scan")
	respelt := strings.ReplaceAll(runs, `,"status":"ok"`, `, "status":"ok"`)

	for _, args := range [][]string{{"bx-group"}, {"bx-cv"}, {"bx-render", "csv"}} {
		if pipe(t, runs, args...) != pipe(t, respelt, args...) {
			t.Errorf("%s gives another result", args[0])
		}
	}
}

func TestAToolsResultIsRecognisedAfterPlainRecords(t *testing.T) {
	result, _, _ := strings.Cut(fixture.Read(t, fixture.Root("testdata", "formats", "vllm.json")), "\n")
	lines := strings.Repeat(`{"name":"a","time_ms":1}`+"\n", 3) + result + "\n"

	runs := only[*record.Run](t, pipe(t, lines, "bx-scan"))
	formats := lists.Map(runs, func(run *record.Run) string { return run.Format })
	if !slices.Equal(formats, []string{"json", "json", "json", "vllm"}) {
		t.Errorf("got the formats %q", formats)
	}
}

func TestFailedRequestsInPlainLinesFailAGate(t *testing.T) {
	side := func(name string, errors int) string {
		line := fmt.Sprintf(`{"name":"a","latency":1.5,"requests":100,"errors":%d}`+"\n", errors)
		return fixture.Write(t, filepath.Join(t.TempDir(), name), strings.Repeat(line, 3))
	}

	_, messages, code := call("", "bx-diff", "--gate", side("old.jsonl", 0), side("new.jsonl", 90))
	if code != 1 || !strings.Contains(messages, "270 of 300 requests failed") {
		t.Errorf("exit %d: %s", code, messages)
	}
}

func TestALargeTableGivesTheStatsOfAScan(t *testing.T) {
	const size = 8 << 20
	longName := strings.Repeat("x", 200)
	random := rand.New(rand.NewPCG(7, 1))

	var text strings.Builder
	text.WriteString("name,status,time (ms)\nb0,failed,1\nb0,ok,1,too many\n")
	for text.Len() < size {
		fmt.Fprintf(&text, "%s%d,ok,%.3f\n", longName, random.IntN(5), 10+random.Float64())
		if random.IntN(5000) == 0 {
			fmt.Fprintf(&text, "%s0,ok,\"10.5\"\n", longName)
		}
	}
	text.WriteString("b1,failed,2\n")
	path := fixture.Write(t, filepath.Join(t.TempDir(), "rows.csv"), text.String())

	direct := pipe(t, "", "bx-cv", path)
	scanned := pipe(t, "", "bx-scan", path, "|", "bx-cv")

	got, want := only[*record.Stat](t, direct), only[*record.Stat](t, scanned)
	isSame := func(a, b *record.Stat) bool {
		return slices.Equal(a.Config, b.Config) && a.Unit == b.Unit && slices.Equal(a.Values, b.Values)
	}
	if len(got) != 5 || !slices.EqualFunc(got, want, isSame) {
		t.Errorf("got %d stats that differ from the %d of a scan", len(got), len(want))
	}
	if got[0].Runs != nil {
		t.Error("the rows are named one by one")
	}

	failed, problems := only[*record.Run](t, direct), only[*record.Problem](t, direct)
	if len(failed) != 2 || failed[1].Source != path || len(problems) != 1 || problems[0].Line != 3 {
		t.Errorf("got the failed runs %+v and the problems %+v", failed, problems)
	}
}
