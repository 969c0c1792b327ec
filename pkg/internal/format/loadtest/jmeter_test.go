package loadtest

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

const (
	jmeterHeader = "timeStamp,elapsed,label,responseMessage,threadName,Hostname,success,allThreads\n"
	// testEpoch is when the tests' samples start, in seconds since 1970.
	testEpoch = 1772359200

	twoSamples = `"Number of samples in transaction : 2, number of failing samples : 0"`
)

// A jmeterRow is a sample that recurs each second. Its times are milliseconds within that second.
type jmeterRow struct {
	start, length                int
	label, message, thread, host string
}

// jmeterSeconds writes the rows once for each second from first to before last, with the given count of threads.
func jmeterSeconds(first, last, threads int, rows ...jmeterRow) string {
	var text strings.Builder
	for second := first; second < last; second++ {
		for _, r := range rows {
			fmt.Fprintf(&text, "%d,%d,%s,%s,%s,%s,true,%d\n", (testEpoch+second)*1000+r.start, r.length,
				r.label, r.message, cmp.Or(r.thread, "Users 1-1"), r.host, threads)
		}
	}
	return text.String()
}

func TestJMeterCountsEachPieceOfWorkOnce(t *testing.T) {
	page := jmeterRow{length: 400, label: "page", message: "OK"}
	cart := jmeterRow{start: 500, length: 400, label: "cart", message: "OK"}
	visit := jmeterRow{length: 900, label: "visit", message: twoSamples}

	cases := map[string]struct {
		rows []jmeterRow
		want int
	}{
		"numbered parts": {want: 1, rows: []jmeterRow{
			page, {length: 100, label: "page-0"}, {start: 100, length: 300, label: "page-1"},
			{start: 100, length: 50, label: "page-1-0"},
		}},
		"parts named by URL":     {want: 1, rows: []jmeterRow{page, {start: 9, length: 50, label: "http://a/b.png"}}},
		"a label like a part's":  {want: 2, rows: []jmeterRow{page, {start: 400, length: 100, label: "page-1"}}},
		"transaction":            {want: 2, rows: []jmeterRow{page, cart, visit}},
		"nested transactions":    {want: 2, rows: []jmeterRow{page, cart, visit, visit}},
		"a shared label":         {want: 1, rows: []jmeterRow{page, {length: 400, label: "page", message: twoSamples}}},
		"no message":             {want: 2, rows: []jmeterRow{page, cart, {length: 900, label: "visit"}}},
		"parent alone":           {want: 1, rows: []jmeterRow{visit}},
		"parent and its samples": {want: 1, rows: []jmeterRow{visit, page, cart}},
	}

	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			got := read(t, Options{}, jmeterHeader+jmeterSeconds(0, 10, 1, c.rows...))
			got.wantSteps(t, "1 Completed")
			wantText(t, got.runs[0].Meta.Get("operations").String(), fmt.Sprint(10*c.want))
		})
	}

	byName := read(t, Options{Operations: []string{"visit"}}, jmeterHeader+jmeterSeconds(0, 10, 1, page, cart, visit))
	byName.wantSteps(t, "1 Completed")
	wantMetrics(t, byName.runs[0], map[string]float64{"latency_mean": 0.9})
}

func TestJMeterLoadIsTheSumOverItsWorkers(t *testing.T) {
	for name, threads := range map[string][2]jmeterRow{
		"ports":     {{thread: "a:1099-Users 1-1"}, {thread: "a:1100-Users 1-1"}},
		"addresses": {{thread: "10.0.0.1-my-users 1-1"}, {thread: "10.0.0.2-my-users 1-1"}},
		"names":     {{thread: "load-1-Thread Group 1-1"}, {thread: "load-2-Thread Group 1-1"}},
		"a column":  {{host: "a"}, {host: "b"}},
	} {
		t.Run(name, func(t *testing.T) {
			first, second := threads[0], threads[1]
			first.length = 100
			second.length = 200

			// Workers send their rows in batches.
			batches := read(t, Options{}, jmeterHeader+jmeterSeconds(0, 11, 1, first)+jmeterSeconds(0, 11, 1, second))
			batches.wantSteps(t, "2 Completed")

			_, live := follow(t, Options{}, jmeterHeader+jmeterSeconds(0, 11, 1, first, second))
			live.wantSteps(t, "2 Completed")
		})
	}
}

func TestJMeterGroupsWithDashesAreNoWorkers(t *testing.T) {
	api := jmeterRow{length: 100, thread: "api-users 1-1"}
	web := jmeterRow{length: 200, thread: "web-users 2-1"}
	read(t, Options{}, jmeterHeader+jmeterSeconds(0, 10, 2, api, web)).wantSteps(t, "2 Completed")
}

func TestJMeterTestsInOneFileAreSeparateSteps(t *testing.T) {
	page := jmeterRow{length: 1000, label: "page"}

	got := read(t, Options{}, jmeterHeader+jmeterSeconds(0, 10, 1, page)+jmeterSeconds(600, 610, 1, page))
	got.wantSteps(t, "1 Completed", "1 Completed")
	wantMetrics(t, got.runs[1], map[string]float64{"throughput": 1})

	// Here the pause is one sample that hangs.
	hung := jmeterSeconds(10, 11, 1, jmeterRow{length: 590_000, label: "page"})
	read(t, Options{}, jmeterHeader+jmeterSeconds(0, 10, 1, page)+hung).wantSteps(t, "1 Unstable")
}
