package gpu

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/columns"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// OSU reads the output of the OSU micro-benchmarks, with a run for each row.
var OSU = scan.Format{
	Name:  "osu",
	About: "the output of the OSU micro-benchmarks",
	Text: &scan.Text{
		Match:    unlessPage(func(head scan.Head) bool { return head.HasJobLine("OSU", osuTitle) }),
		Read:     readOSU,
		Anywhere: true,
	},
}

var (
	osuTitle = parse.NewPattern(`^\s*# OSU (.+) Test(?: v(\S+))?\s*$`)
	// osuHeading leaves out the "#", which a barrier's heading may lack.
	osuHeading = parse.NewPattern(`^#?\s*(Size\s.*|(?:Avg Latency|Overall) ?\(us\).*)$`)
	// osuSetting finds "# Datatype: MPI_CHAR." and each of "# [ pairs: 32 ] [ window size: 64 ]".
	osuSetting = parse.NewPattern(`[#\[] ([A-Za-z][A-Za-z ]*): ([\w/]+)`)
	osuBuffers = parse.NewPattern(`^#.* on \w+ \((\w+)\) and .* on \w+ \((\w+)\)`)

	// osuMetrics names the usual metrics by their columns. Other columns are extra.
	osuMetrics = map[string]string{
		"bandwidth": "bandwidth", "bi_bandwidth": "bandwidth", "mb_s": "bandwidth", "messages_s": "message_rate",
		"latency": "latency", "avg_latency": "latency",
		"overall": "overall", "pure_comm": "pure_comm", "overlap": "overlap",
	}
	// osuUnits has the columns whose names are their units.
	osuUnits = map[string]string{"MB/s": "MB/s", "Messages/s": "msg/s"}
)

// An osuLaunch is one test, from its title on.
type osuLaunch struct {
	launch
	header columns.Header
	// hasDecimals says that the row before ended in a number with a decimal point.
	hasDecimals bool
}

func readOSU(in *scan.Input) error {
	var test *osuLaunch
	err := in.JobLines(func(line source.Line) {
		title := osuTitle().FindStringSubmatch(line.Text)
		if title == nil {
			if test != nil {
				test.readLine(strings.TrimSpace(line.Text), line.Number)
			}
			return
		}

		if test != nil {
			test.emit()
		}
		test = &osuLaunch{launch: launch{in: in}}
		test.config.Set("name", record.Text(title[1]))
		test.settings.Set("osu_version", record.Text(title[2]))
	})
	if err != nil {
		return err
	}

	if test == nil {
		return scan.NotResult(`it has no title such as "# OSU MPI Latency Test"`)
	}
	test.emit()
	return nil
}

func (l *osuLaunch) readLine(text string, number int) {
	cells := strings.Fields(text)
	heading := osuHeading().FindStringSubmatch(text)
	switch {
	case heading != nil:
		l.header = columns.Phrases(strings.Replace(heading[1], "Size ", "Size  ", 1))
		l.hasDecimals = false
	case strings.HasPrefix(text, "#"):
		l.readSettings(text)
	case l.header != nil && columns.StartsWithNumber(cells):
		l.readRow(cells, number)
	case crashMessage().MatchString(text) || strings.Contains(text, "DATA VALIDATION ERROR"):
		l.fail(text)
	case strings.HasPrefix(text, "nprocs:") || strings.HasPrefix(text, "This is a test with"):
		l.fail("bx does not read the output of OSU's start-up tests")
	}
}

func (l *osuLaunch) readSettings(text string) {
	if buffers := osuBuffers().FindStringSubmatch(text); buffers != nil {
		l.config.Set("buffers", record.Text(buffers[1]+" "+buffers[2]))
	}
	for _, setting := range osuSetting().FindAllStringSubmatch(text, -1) {
		key := strings.Replace(keyOf(setting[1]), "datatype", "type", 1)
		l.config.Set(key, record.Infer(setting[2]))
	}
}

func (l *osuLaunch) readRow(cells []string, number int) {
	row, err := l.header.Row(cells)
	if err != nil {
		l.in.BadLine(number, err.Error())
		return
	}

	// OSU prints no footer, so lost decimals are the only sign of a file that ends within a number.
	hasDecimals := strings.Contains(cells[len(cells)-1], ".")
	if l.hasDecimals && !hasDecimals {
		l.in.BadLine(number, "the row is cut off, or its last cell is no measurement")
		return
	}
	l.hasDecimals = hasDecimals

	run := l.newRun()
	setSize(run, "size", row.Text("Size"))
	for _, column := range row.Header {
		addOSUMetric(run, column, row.Number(column))
	}
	if slices.Contains(cells, "Fail") {
		run.Fail("the data failed validation")
	}
}

func addOSUMetric(run *scan.Draft, column string, value float64) {
	label, unit := columns.SplitUnit(column)
	unit = cmp.Or(unit, osuUnits[label])
	name, isUsual := osuMetrics[keyOf(label)]

	switch {
	case isUsual:
		run.AddMetric(name, value, unit)
	case unit != "":
		run.AddExtra(keyOf(label), value, unit)
	}
	if name == "overlap" {
		run.Better.Set(name, record.Higher)
	}
}
