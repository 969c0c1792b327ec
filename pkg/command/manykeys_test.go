package command

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/record"
)

// Long lists of settings are looked up by an index, and short ones are searched. Both must find the same.

// runsWithFiller returns three days of runs with 4 and with 8 threads, among so many settings that never change.
// The runs with 8 threads take twice as long, and list their settings in another order.
func runsWithFiller(count int) string {
	var filler []string
	for i := range count {
		filler = append(filler, fmt.Sprintf(`"option%d":1`, i))
	}
	others := strings.Join(filler, ",")

	const run = `{"date":"2026-03-0%d","config":{%s,%s},"metrics":{"latency_ms":%d}}` + "\n"
	var lines strings.Builder
	for day := 1; day <= 3; day++ {
		fmt.Fprintf(&lines, run, day, `"threads":4`, others, 10+day)
		fmt.Fprintf(&lines, run, day, others, `"threads":8`, 20+2*day)
	}
	return lines.String()
}

func TestTheSettingThatDiffersIsFoundAmongAnyNumber(t *testing.T) {
	for _, count := range []int{3, 200} {
		runs := runsWithFiller(count)

		var got []string
		for _, stat := range only[*record.Stat](t, pipe(t, runs, "bx-cv")) {
			got = append(got, fmt.Sprint(stat.Config.Get("config.threads"), stat.Values))
		}
		for _, history := range only[*record.History](t, pipe(t, runs, "bx-history")) {
			got = append(got, fmt.Sprint(history.Config.Get("config.threads"), len(history.Points)))
		}

		if want := "[4 [11 12 13] 8 [22 24 26] 4 3 8 3]"; fmt.Sprint(got) != want {
			t.Errorf("among %d settings: got %v, want %s", count, got, want)
		}
	}
}
