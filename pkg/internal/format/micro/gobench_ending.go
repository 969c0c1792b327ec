package micro

import (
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

	othersHaveVerdicts := slices.ContainsFunc(g.ended, func(p *goProcess) bool { return p.hasVerdict })
	lacksItsEnd := g.process.hasHeader && (othersHaveVerdicts || len(g.process.names) == 0 || g.lacksRepeats())
	endsWithinWord := isCutFrom(g.last.Text, "Benchmark_", "PASS", "FAIL", "goos: ")
	if lacksItsEnd || endsWithinWord || g.isRunningBenchmark() {
		g.noteCutOff(g.last.Number)
	}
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
		// After go test's own header, the missing PASS is evidence too.
		isAlike := before.name == last.name || (before.name != "" && g.process.hasHeader)
		if isAlike && isCutFrom(units, before.units()) {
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
