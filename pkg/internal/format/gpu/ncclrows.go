package gpu

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/columns"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

const (
	// leastPrinted is the bandwidth in GB/s below which two decimals leave one digit or none.
	leastPrinted = 0.1
	// oneGBPerSecond is in bytes per microsecond.
	oneGBPerSecond = 1e3
)

func (l *ncclLaunch) addRow(cells []string) error {
	// Old versions leave redop blank for a collective that has none.
	redop := slices.Index(l.header, "redop")
	if redop >= 0 && redop < len(cells) && columns.StartsWithNumber(cells[redop:]) {
		cells = slices.Insert(cells, redop, "")
	}

	row, err := l.header.Row(cells)
	if err != nil {
		return err
	}
	if math.IsNaN(row.Number("busbw")) {
		return errors.New("the row's bus bandwidth is not a number")
	}

	if row.Number("#wrong") > 0 || inPlace(row).Number("#wrong") > 0 {
		l.fail("the collective gave wrong values at size " + row.Text("size"))
	}
	// Sizes too small to be shared among the ranks are rounded to 0, and move nothing.
	if row.Number("size") > 0 {
		l.rows = append(l.rows, row)
	}
	return nil
}

// inPlace returns the second half of a row, which repeats the names of the first.
func inPlace(row columns.Row) columns.Row {
	if slices.Contains(row.Header, "#wrong") {
		return row.After("#wrong")
	}
	return row.After("busbw")
}

// addRuns makes one run of the rows that are alike, as -N prints them: they come from one process.
func (l *ncclLaunch) addRuns() {
	factor := busFactor(l.rows)
	work := func(row columns.Row) [4]string {
		return [4]string{row.Text("size"), row.Text("type"), row.Text("redop"), row.Text("root")}
	}

	for _, rows := range lists.Partition(l.rows, work) {
		run := l.newRun()
		setNCCLConfig(run, rows[0])

		size := rows[0].Number("size")
		outOfPlace := measureNCCL(rows, size, factor)
		run.AddRepeats("busbw", outOfPlace.busbw, "GB/s")
		run.AddRepeats("algbw", outOfPlace.algbw, "GB/s")
		run.AddRepeats(outOfPlace.timeName, outOfPlace.time, "us")
		run.Ungraded = []string{"algbw"}

		same := measureNCCL(lists.Map(rows, inPlace), size, factor)
		run.AddExtraRepeats("in_place_busbw", same.busbw, "GB/s")
		run.AddExtraRepeats("in_place_algbw", same.algbw, "GB/s")
		run.AddExtraRepeats("in_place_"+same.timeName, same.time, "us")
	}
}

// setNCCLConfig leaves out "none" and -1, for which older versions print nothing.
func setNCCLConfig(run *scan.Draft, row columns.Row) {
	run.Config.Set("type", record.Text(row.Text("type")))
	if redop := row.Text("redop"); redop != "" && redop != "none" {
		run.Config.Set("redop", record.Text(redop))
	}
	if root := row.Number("root"); root >= 0 {
		run.Config.Set("root", record.Number(root))
	}
	setSize(run, "size", row.Text("size"))
}

// busFactor returns the ratio of busbw to algbw, which is the same in all rows of a launch.
// It is NaN if no row has the digits to tell.
func busFactor(rows []columns.Row) float64 {
	if len(rows) == 0 {
		return math.NaN()
	}

	fastest := slices.MaxFunc(rows, func(a, b columns.Row) int {
		return cmp.Compare(a.Number("algbw"), b.Number("algbw"))
	})
	if fastest.Number("algbw") < 1 {
		return math.NaN()
	}
	return fastest.Number("busbw") / fastest.Number("algbw")
}

// An ncclMeasures holds a value of each metric for each of some rows.
type ncclMeasures struct {
	timeName           string
	time, algbw, busbw []float64
}

// measureNCCL works out from the time those bandwidths that the log rounds to next to nothing.
func measureNCCL(rows []columns.Row, size, factor float64) ncclMeasures {
	m := ncclMeasures{timeName: "time"}
	if slices.Contains(rows[0].Header, "cputime") {
		// With -C the log has the time that the CPU took, from which no bandwidth follows.
		m.timeName = "cputime"
	}

	for _, row := range rows {
		algbw := size / row.Number("time") / oneGBPerSecond
		m.time = append(m.time, row.Number(m.timeName))
		m.algbw = append(m.algbw, printedOr(row.Number("algbw"), algbw))
		m.busbw = append(m.busbw, printedOr(row.Number("busbw"), algbw*factor))
	}
	return m
}

// printedOr prefers the printed bandwidth while it has digits enough. A rounded 0 is never kept.
func printedOr(printed, computed float64) float64 {
	if printed >= leastPrinted || (printed > 0 && math.IsNaN(computed)) {
		return printed
	}
	return computed
}
