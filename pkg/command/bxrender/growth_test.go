package bxrender

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

// numbered joins n copies of a text, in each of which # is the copy's number.
func numbered(n int, text, separator string) string {
	copies := make([]string, n)
	for i := range copies {
		copies[i] = strings.ReplaceAll(text, "#", fmt.Sprint(i))
	}
	return strings.Join(copies, separator)
}

func statLine(config, metric string) string {
	return `{"kind":"stat","config":{` + config + `},"metric":"` + metric + `","n":1,"mean":7,"values":[7]}`
}

func runsWithOwnMetrics(n int) string {
	return numbered(n, `{"kind":"run","config":{"name":"b#"},"metrics":{"m#":7}}`, "\n")
}

func statsWithOwnMetrics(n int) string {
	return numbered(n, statLine(`"name":"b#"`, "time")+"\n"+statLine(`"name":"b#"`, "m#"), "\n")
}

func statsWithOwnKeys(n int) string {
	return numbered(n, statLine(`"k#":"on"`, "time"), "\n")
}

func statsWithManyMetrics(n int) string {
	return numbered(n, statLine(`"name":"a"`, "m#")+"\n"+statLine(`"name":"b"`, "m#"), "\n")
}

func statsWithManyKeys(n int) string {
	return statLine(numbered(n, `"k#":"a#"`, ","), "time") + "\n" + statLine(numbered(n, `"k#":"b#"`, ","), "time")
}

func TestAHugeTableThatIsNearlyEmptyIsRefused(t *testing.T) {
	const n = 4500
	tests := []struct{ args, input, advice string }{
		{args: "csv", input: runsWithOwnMetrics(n), advice: "--metric or --where, or pipe through bx-cv"},
		{args: "csv --wide", input: statsWithOwnMetrics(n), advice: "--metric or --where, or leave out --wide"},
		{args: "csv", input: statsWithOwnKeys(n), advice: "choose configurations with --where"},
	}
	for _, test := range tests {
		out, messages, code := render(test.input, strings.Fields(test.args)...)

		explains := strings.Contains(messages, "over 20 million cells") && strings.Contains(messages, test.advice)
		if code != 2 || out != "" || !explains {
			t.Errorf("%s exited %d after %d bytes, and said %q", test.args, code, len(out), messages)
		}
	}
}

func TestTheAdviceOfARefusalGivesATable(t *testing.T) {
	input := statsWithOwnMetrics(4500)
	wantLines := map[string]int{"csv": 9001, "csv --wide --metric time": 4501, "csv --wide --where name=b1": 2}
	for args, want := range wantLines {
		out, messages, _ := render(input, strings.Fields(args)...)
		if got := strings.Count(out, "\n"); got != want {
			t.Errorf("%s gave %d lines, want %d: %s", args, got, want, messages)
		}
	}
}

func TestAReportOfSparseMetricsHasEachValueAndFewEmptyCells(t *testing.T) {
	const n = 500
	for name, input := range map[string]string{"runs": runsWithOwnMetrics(n), "stats": statsWithOwnMetrics(n)} {
		out, _, _ := render(input, "md")

		cells := strings.Fields(out)
		counts := map[string]int{}
		for _, cell := range cells {
			counts[cell]++
		}
		for i := range n {
			if counts[fmt.Sprint("m", i)] == 0 || counts[fmt.Sprint("b", i)] == 0 {
				t.Fatalf("the report of %s lacks m%d or b%d", name, i, i)
			}
		}
		if counts["7"] < n || counts["–"] > 50*n {
			t.Errorf("the report of %s has %d values and %d empty cells", name, counts["7"], counts["–"])
		}
	}
}

// BenchmarkGrowth renders each shape of input at two sizes. The larger should take about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	shapes := []struct {
		name  string
		input func(n int) string
	}{
		{name: "many-metrics", input: statsWithManyMetrics},
		{name: "many-keys", input: statsWithManyKeys},
		{name: "own-metrics", input: statsWithOwnMetrics},
		{name: "own-keys", input: statsWithOwnKeys},
		{name: "sparse-runs", input: runsWithOwnMetrics},
	}
	for _, shape := range shapes {
		for _, format := range []string{"md", "csv", "html"} {
			for _, n := range []int{100, 1000} {
				input := shape.input(n)
				b.Run(fmt.Sprintf("%s/%s/%d", shape.name, format, n), func(b *testing.B) {
					for b.Loop() {
						if code := Main([]string{format}, strings.NewReader(input), io.Discard, io.Discard); code != 0 {
							b.Fatalf("exited %d", code)
						}
					}
				})
			}
		}
	}
}
