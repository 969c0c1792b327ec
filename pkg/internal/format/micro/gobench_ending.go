package micro

import (
	"io"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
)

// checkEnding looks for signs that the output was cut off. To end without PASS is
// none by itself, since people keep only the results, and other tools write this format too.
func (g *goOutput) checkEnding() {
	if g.process.hasVerdict {
		return
	}

	if g.endsWithinResult() {
		g.lines = g.lines[:len(g.lines)-1]
		g.noteCutOff(g.last.Number)
		return
	}

	endsWithinWord := isCutFrom(g.last.Text, "Benchmark_", "PASS", "FAIL", "goos: ")
	if g.lacksItsEnd() || endsWithinWord || g.isRunningBenchmark() {
		g.noteCutOff(g.last.Number)
	}
}

// lacksItsEnd reports whether a process that started as go test does is known to have had more to print.
func (g *goOutput) lacksItsEnd() bool {
	if !g.process.hasWholeHeader {
		return false
	}

	othersHaveVerdicts := slices.ContainsFunc(g.ended, func(p *goProcess) bool { return p.hasVerdict })
	return othersHaveVerdicts || !g.endsInNewline || len(g.process.names) == 0 || g.lacksRepeats()
}

// lacksRepeats reports whether the last benchmark has fewer results than each other, although -count is one for all.
func (g *goOutput) lacksRepeats() bool {
	results := lists.Filter(g.lines, func(line goLine) bool { return line.process == g.process && line.name != "" })
	byName := lists.Partition(results, func(line goLine) string { return line.name })
	if len(byName) < 2 {
		return false
	}

	counts := lists.Map(byName, func(lines []goLine) int { return len(lines) })
	last := len(counts) - 1
	return counts[last] < slices.Min(counts[:last])
}

func (g *goOutput) noteCutOff(number int) {
	g.process.noteFault(goFault{line: number, message: "the output is cut off, so later results are missing"})
}

// endsWithinResult reports whether the last line is a result that stops short of a unit.
func (g *goOutput) endsWithinResult() bool {
	if len(g.lines) == 0 {
		return false
	}
	last := g.lines[len(g.lines)-1]
	if last.name == "" || last.number != g.last.Number {
		return false
	}

	units := last.units()
	if len(g.lines) > 1 {
		before := g.lines[len(g.lines)-2]
		if before.name == last.name && isCutFrom(units, before.units()) {
			return true
		}
	}
	lastUnit := units[strings.LastIndexByte(units, ' ')+1:]
	return isCutFrom(lastUnit, "ns/op", "B/op", "allocs/op", "MB/s") && !slices.Contains(wholeGoUnits, lastUnit)
}

// wholeGoUnits are units that benchmarks report, although they start as Go's own do.
var wholeGoUnits = []string{"ns", "B", "MB", "allocs"}

// units returns a result's units, with a space between them.
func (l goLine) units() string {
	// The count comes first, and then each value with its unit.
	const firstUnit = 2
	fields := strings.Fields(l.text)

	var units []string
	for i := firstUnit; i < len(fields); i += 2 {
		units = append(units, fields[i])
	}
	return strings.Join(units, " ")
}

// isCutFrom reports whether text is the start of one of the wholes, and not all of it.
func isCutFrom(text string, wholes ...string) bool {
	return text != "" && slices.ContainsFunc(wholes, func(whole string) bool {
		return text != whole && strings.HasPrefix(whole, text)
	})
}

// An endReader notes the last byte that it has passed on.
type endReader struct {
	reader io.Reader
	last   byte
}

func (r *endReader) Read(buffer []byte) (int, error) {
	n, err := r.reader.Read(buffer)
	if n > 0 {
		r.last = buffer[n-1]
	}
	return n, err
}
