package command

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// builtRun builds bx-run by itself. The one on the tests' PATH holds every command, and so is larger and slower.
func builtRun(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "bx-run")
	mustRun(b, "go", "build", "-o", program, "bx/cmd/bx-run")
	return program
}

// mustRun runs a program, and returns the time on the clock and on the CPU, with that of its children.
func mustRun(b *testing.B, args ...string) (wall, cpu time.Duration) {
	process := exec.Command(args[0], args[1:]...)
	start := time.Now()
	if err := process.Run(); err != nil {
		b.Fatalf("%q: %v", args, err)
	}
	return time.Since(start), process.ProcessState.UserTime() + process.ProcessState.SystemTime()
}

// A runCost gathers what one tool takes to make many runs of a command, and to make two.
// The difference leaves out what is paid once, such as hyperfine's timing of the shell.
type runCost struct {
	args            []string
	many, two       []time.Duration
	manyCPU, twoCPU []time.Duration
}

const manyRuns = 202

func (c *runCost) try(b *testing.B) {
	wall, cpu := mustRun(b, append(c.args, "--runs", strconv.Itoa(manyRuns))...)
	c.many = append(c.many, wall)
	c.manyCPU = append(c.manyCPU, cpu)

	wall, cpu = mustRun(b, append(c.args, "--runs", "2")...)
	c.two = append(c.two, wall)
	c.twoCPU = append(c.twoCPU, cpu)
}

// microsPerRun takes the best of the tries, since other work on the machine can only add time.
func microsPerRun(many, two []time.Duration) float64 {
	return float64((slices.Min(many) - slices.Min(two)).Microseconds()) / (manyRuns - 2)
}

// BenchmarkRunOverhead compares what bx-run and hyperfine take for each run of a command that does nothing.
func BenchmarkRunOverhead(b *testing.B) {
	hyperfine := fixture.Tool(b, "hyperfine")
	nothing := fixture.Tool(b, "true")
	program := builtRun(b)

	for _, c := range []struct {
		name         string
		ours, theirs []string
	}{
		{name: "builtin", ours: []string{"true"}, theirs: []string{"true"}},
		{name: "program", ours: []string{nothing}, theirs: []string{nothing}},
		{name: "no-shell", ours: []string{"--no-shell", nothing}, theirs: []string{"-N", nothing}},
	} {
		b.Run(c.name, func(b *testing.B) {
			ours := runCost{args: slices.Concat([]string{program}, c.ours)}
			theirs := runCost{args: slices.Concat([]string{hyperfine, "--style", "none"}, c.theirs)}
			for b.Loop() {
				ours.try(b)
				theirs.try(b)
			}

			ourWall := microsPerRun(ours.many, ours.two)
			theirWall := microsPerRun(theirs.many, theirs.two)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ourWall, "bx-µs/run")
			b.ReportMetric(theirWall, "hyperfine-µs/run")
			b.ReportMetric(ourWall/theirWall, "ratio")

			ourCPU := microsPerRun(ours.manyCPU, ours.twoCPU)
			theirCPU := microsPerRun(theirs.manyCPU, theirs.twoCPU)
			b.ReportMetric(ourCPU/theirCPU, "cpu-ratio")
		})
	}
}

// BenchmarkRunAgreement has bx-run and hyperfine time the same commands in turns, and gives the medians.
func BenchmarkRunAgreement(b *testing.B) {
	hyperfine := fixture.Tool(b, "hyperfine")
	program := builtRun(b)
	output := filepath.Join(b.TempDir(), "output")

	for _, line := range []string{"sleep 0.02", "seq 2000000", "seq 200000 | gzip"} {
		b.Run(strings.ReplaceAll(line, " ", ""), func(b *testing.B) {
			var ours, theirs []float64
			for b.Loop() {
				mustRun(b, program, "--runs", "5", "-o", output, line)
				for _, run := range only[*record.Run](b, fixture.Read(b, output)) {
					ours = append(ours, run.Metrics.Get("time"))
				}

				mustRun(b, hyperfine, "--runs", "5", "--export-json", output, line)
				times := gjson.Get(fixture.Read(b, output), "results.0.times").Array()
				theirs = append(theirs, lists.Map(times, gjson.Result.Float)...)
			}

			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*stats.Median(ours), "bx-ms")
			b.ReportMetric(1000*stats.Median(theirs), "hyperfine-ms")
		})
	}
}
