package command

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// These tests give bx plain results that it may misread, and expect it to say so, or to keep quiet about sound ones.

// reportOn returns the Markdown report on a folder with the files, and then the scan's messages.
func reportOn(t *testing.T, files map[string]string, scanFlags ...string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		fixture.Write(t, filepath.Join(dir, name), text)
	}

	runs, messages, _ := call("", append([]string{"bx-scan", dir}, scanFlags...)...)
	stats, _, _ := call(runs, "bx-cv")
	report, _, _ := call(stats, "bx-render", "md")
	return strings.ReplaceAll(report, `\`, "") + messages
}

func wantSaid(t *testing.T, report, words string, want bool) {
	t.Helper()
	if strings.Contains(report, words) != want {
		t.Errorf("%q should be said: %t\n%s", words, want, report)
	}
}

func TestARateThatIsReadInTwoScalesIsTold(t *testing.T) {
	for rates, want := range map[string]bool{"0.5 1.2": true, "0.5 0.8": false, "1.5 2.5": false} {
		files := map[string]string{}
		for i, rate := range strings.Fields(rates) {
			files[fmt.Sprintf("run%d.json", i)] = `{"requests":1000,"latency_ms":10.5,"error_rate":` + rate + `}`
		}
		wantSaid(t, reportOn(t, files), "error_rate is in percent in some runs", want)
	}
}

func TestARunWithoutATimeAmongOthersIsTold(t *testing.T) {
	const rows = "name,timestamp_ms,time_ms\na,1772400001000,10.1\na,1772400002000,10.4\na,1772400003000,10.2\n"
	for last, want := range map[string]bool{"a,,10.3\n": true, "a,1772400004000,10.3\n": false} {
		report := reportOn(t, map[string]string{"r.csv": rows + last})
		wantSaid(t, report, "the time is missing from 1 of 4 runs", want)
		wantSaid(t, report, "Mixed runs", false)
	}
}

func TestAColumnThatCountsTheRowsIsTold(t *testing.T) {
	for numbers, want := range map[string]bool{"0 1 2 3 4": true, "1 2 3 5 4": false, "1 2 4 8 16": false} {
		table := "seq,time_ms\n" + strings.ReplaceAll(numbers+" ", " ", ",10.5\n")
		wantSaid(t, reportOn(t, map[string]string{"r.csv": table}), "seq seems only to number the runs", want)
	}
}

func TestFollowingTheAdviceOnSavedGroupsEndsIt(t *testing.T) {
	var lines string
	for i, latency := range []string{"7.1", "7.2", "7.3", "7.4", "7.5", `"slow"`} {
		lines += fmt.Sprintf(`{"seq":%d,"latency":%s,"rss":5.%d}`+"\n", i, latency, i)
	}
	saved, _, _ := call(lines, "bx-group")
	wantSaid(t, saved, "--ignore seq", true)
	wantSaid(t, saved, "--also latency", true)

	followed, _, _ := call(saved, "bx-group", "--ignore", "seq", "--also", "latency")
	wantSaid(t, followed, `"latency":7.1`, true)
	wantSaid(t, followed, "--ignore seq", false)
	wantSaid(t, followed, "--also latency", false)
}

func TestASentenceWithACommaIsNoTable(t *testing.T) {
	for notes, isTable := range map[string]bool{
		"Results, first attempt\nRerun on March 3, 2026\n": false,
		"name, time\nsort, 12.5\n":                         true,
		"name,time\nsort a long list,12.5\n":               true,
	} {
		wantSaid(t, reportOn(t, map[string]string{"notes.txt": notes}), "1 configuration", isTable)
	}
}

func TestASettingThatNoJSONFieldHasIsTold(t *testing.T) {
	files := map[string]string{"r.json": `{"config":{"threads":8},"metrics":{"time_ms":10.5}}`}
	wantSaid(t, reportOn(t, files, "--config", "threads"), "its whole name is config.threads", true)
	wantSaid(t, reportOn(t, files, "--config", "config.threads"), "names no field", false)
}

func TestTheNamesOfFilesMayBeIgnoredInAStreamThatHasNone(t *testing.T) {
	groups := pipe(t, `{"name":"a","time_ms":1.5}`+"\n", "bx-group", "--ignore", "dir,file")
	wantSaid(t, groups, `"time_ms":[1.5]`, true)
}
