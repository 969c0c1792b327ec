package gpu

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/columns"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// NIXLBench reads nixlbench's output, with a run for each row.
var NIXLBench = scan.Format{
	Name:  "nixlbench",
	About: "nixlbench's output",
	Text: &scan.Text{
		Match: unlessPage(func(head scan.Head) bool {
			return head.HasJobLine("NIXLBench", nixlTitle) || head.HasJobLine("B/W", nixlHeading)
		}),
		Read:     readNIXLBench,
		Anywhere: true,
	},
}

var (
	nixlTitle   = parse.NewPattern(`^\s*NIXLBench Configuration\s*$`)
	nixlHeading = parse.NewPattern(`^\s*Block Size \(B\)\s.*B/W \(`)
	// nixlSetting finds the flag and the value in "Op type (--op_type=[READ,WRITE])   : WRITE".
	nixlSetting = parse.NewPattern(`\(--(\w+)[^)]*\)\s*: *(.*)$`)
	nixlFailure = parse.NewPattern(`(?i)consistency check failed|failure in consistency check|` +
		`(?:xfer|transfer)\w* (?:\w+ )?failed`)

	// nixlConfig are the settings that say what is measured.
	nixlConfig = []string{"backend", "op_type", "initiator_seg_type", "target_seg_type"}
	// nixlRanges only choose the rows.
	nixlRanges = []string{"start_block_size", "max_block_size", "start_batch_size", "max_batch_size"}
	// nixlMetrics names the usual metrics by their columns. Other columns are extra.
	nixlMetrics = []record.Entry[string]{
		{Key: "bandwidth", Value: "B/W (GB/Sec)"},
		{Key: "aggregate_bandwidth", Value: "Aggregate B/W (GB/Sec)"},
		{Key: "latency", Value: "Avg Lat. (us)"},
	}
)

// A nixlLaunch is one block of settings and its table.
type nixlLaunch struct {
	launch
	header columns.Header
	ranges record.Fields
}

func readNIXLBench(in *scan.Input) error {
	var test *nixlLaunch
	err := in.JobLines(func(line source.Line) {
		isNewTable := nixlHeading().MatchString(line.Text) && (test == nil || test.header != nil)
		if isNewTable || nixlTitle().MatchString(line.Text) {
			if test != nil {
				test.finish()
			}
			test = &nixlLaunch{launch: launch{in: in}}
		}
		if test != nil {
			test.readLine(line)
		}
	})
	if err != nil {
		return err
	}

	if test == nil {
		return scan.NotResult("it has neither nixlbench's settings nor its table")
	}
	test.finish()
	return nil
}

func (l *nixlLaunch) readLine(line source.Line) {
	cells := strings.Fields(line.Text)
	setting := nixlSetting().FindStringSubmatch(line.Text)
	switch {
	case nixlHeading().MatchString(line.Text):
		l.header = columns.Phrases(line.Text)
	case l.header == nil && setting != nil:
		l.keep(setting[1], record.Infer(strings.TrimSpace(setting[2])))
	case l.header != nil && columns.StartsWithNumber(cells):
		l.readRow(cells, line.Number)
	case crashMessage().MatchString(line.Text) || nixlFailure().MatchString(line.Text):
		l.fail(line.Text)
	}
}

func (l *nixlLaunch) keep(key string, value record.Value) {
	switch {
	case slices.Contains(nixlConfig, key):
		l.config.Set(key, value)
	case slices.Contains(nixlRanges, key):
		l.ranges.Set(key, value)
	case key == "filepath" || strings.HasSuffix(key, "_key") || strings.HasSuffix(key, "connection_string"):
		// A path may hold a user's name, and the others are the credentials of an object store.
	default:
		l.settings.Set(key, value)
	}
}

func (l *nixlLaunch) readRow(cells []string, number int) {
	row, err := l.header.Row(cells)
	if err != nil {
		l.in.BadLine(number, err.Error())
		return
	}

	run := l.newRun()
	run.Config.Set("batch_size", record.Infer(row.Text("Batch Size")))
	setSize(run, "block_size", row.Text("Block Size (B)"))

	for _, metric := range nixlMetrics {
		_, unit := columns.SplitUnit(metric.Value)
		run.AddMetric(metric.Key, row.Number(metric.Value), strings.Replace(unit, "/Sec", "/s", 1))
	}
	for _, column := range row.Header {
		label, unit := columns.SplitUnit(column)
		if (unit == "us" && label != "Avg Lat.") || unit == "%" {
			run.AddExtra(keyOf(label), row.Number(column), unit)
		}
	}
}

func (l *nixlLaunch) finish() {
	if l.stopsShortOf("block_size") || l.stopsShortOf("batch_size") {
		l.fail("the table ends before the largest size in its settings; was the benchmark cut off?")
	}
	l.emit()
}

// stopsShortOf reports whether a row should have followed the last one. The sizes double from row to row.
func (l *nixlLaunch) stopsShortOf(key string) bool {
	if len(l.runs) == 0 {
		return false
	}
	last, hasLast := l.runs[len(l.runs)-1].Config.Get(key).Float()
	largest, hasLargest := l.ranges.Get("max_" + key).Float()
	return hasLast && hasLargest && 2*last <= largest
}
