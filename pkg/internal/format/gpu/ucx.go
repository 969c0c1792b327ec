package gpu

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/columns"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// UCX reads ucx_perftest's table or CSV, with a run for the last row of each test.
var UCX = scan.Format{
	Name:  "ucx",
	About: "ucx_perftest's table or CSV",
	Text: &scan.Text{
		Match: unlessPage(func(head scan.Head) bool {
			return head.HasJobLine("msg/s", ucxHeading) || head.HasJobLine("overall_mr", ucxCSVHeading) ||
				head.HasJobLine("API:", ucxBoxStart)
		}),
		Read:     readUCX,
		Anywhere: true,
	},
}

var (
	ucxBoxStart   = parse.NewPattern(`^\s*\| API: +(?:protocol|transport) layer`)
	ucxSetting    = parse.NewPattern(`^\| ([A-Za-z ]+): +(.*?) *\|$`)
	ucxHeading    = parse.NewPattern(`^\s*\|.*(latency|overhead) \(usec\).*message rate \(msg/s\)`)
	ucxCSVHeading = parse.NewPattern(`^((?:[^,]+,)*)iterations,\S+_lat,avg_lat,overall_lat,\S+,overall_mr\s*$`)
	// ucxBatchRule is a rule of the table into which the name of a batch's test is written.
	ucxBatchRule = parse.NewPattern(`^\+([^-+].*?)\+?--.*\+$`)
	ucxProgress  = parse.NewPattern(`\[thread \d+\]`)

	// ucxColumns stands for the table's heading, which is spread over two lines and repeats its names.
	ucxColumns = columns.Words("iterations percentile avg_lat overall_lat avg_bw overall_bw avg_mr overall_mr")
	// ucxTotalColumns are those of the last row of a test with several threads.
	ucxTotalColumns = columns.Words("iterations overall_lat overall_bw overall_mr")
)

const (
	// mebibyte is what ucx_perftest calls a MB.
	mebibyte = 1 << 20
	// microseconds is their number in a second.
	microseconds = 1e6
)

// A ucxLaunch is a box of settings and a table, either of which may be missing.
type ucxLaunch struct {
	launch
	hasBox bool
	size   string
	// timeName is latency or overhead. It is "" until the table starts.
	timeName string
	isCSV    bool
	// batchColumns is the number of a CSV row's first cells that name its test.
	batchColumns int
	// firstColumn is Stage if a test ends in "Final:", Test if each row is a whole test, and otherwise "".
	firstColumn string
	batchName   string
	// open is the run of the current test, which its next row replaces.
	open *scan.Draft
}

func readUCX(in *scan.Input) error {
	test := &ucxLaunch{launch: launch{in: in}}
	hasEarlier := false
	err := in.JobLines(func(line source.Line) {
		if test.endsBefore(line.Text) {
			hasEarlier = test.finish() || hasEarlier
			test = &ucxLaunch{launch: launch{in: in}}
		}
		test.readLine(strings.TrimSpace(line.Text), line.Number)
	})
	if err != nil {
		return err
	}

	hasLast := test.finish()
	if !hasLast && !hasEarlier {
		return scan.NotResult("it has no table; ucx_perftest prints that on the client, and not on the server")
	}
	return nil
}

// endsBefore reports whether a line belongs to the next launch. A server's box may follow its client's heading.
func (l *ucxLaunch) endsBefore(text string) bool {
	if ucxBoxStart().MatchString(text) {
		return l.hasBox || len(l.runs) > 0
	}
	return l.timeName != "" && (ucxHeading().MatchString(text) || ucxCSVHeading().MatchString(text))
}

// finish emits the runs, and reports whether there were any. A server that did not fail has none.
func (l *ucxLaunch) finish() bool {
	if l.timeName == "" && l.failure == "" {
		return false
	}
	l.emit()
	return true
}

func (l *ucxLaunch) readLine(text string, number int) {
	setting := ucxSetting().FindStringSubmatch(text)
	heading := ucxHeading().FindStringSubmatch(text)
	csvHeading := ucxCSVHeading().FindStringSubmatch(text)
	rule := ucxBatchRule().FindStringSubmatch(text)

	switch {
	case setting != nil:
		l.keep(keyOf(setting[1]), setting[2])
	case heading != nil:
		l.timeName = heading[1]
	case csvHeading != nil:
		l.startCSV(strings.Count(csvHeading[1], ","))
	case strings.Contains(text, "# iterations"):
		first, _, _ := strings.Cut(text, "#")
		l.firstColumn = strings.Trim(first, "| ")
	case rule != nil:
		l.batchName = rule[1]
		l.open = nil
	case crashMessage().MatchString(text):
		l.fail(text)
	case l.timeName != "":
		l.readRow(text, number)
	}
}

func (l *ucxLaunch) keep(key, value string) {
	l.hasBox = true
	switch key {
	case "test":
		l.config.Set("name", record.Text(value))
	case "send_memory", "recv_memory":
		l.config.Set(key, record.Text(value))
	case "message_size":
		l.size = value
	default:
		l.settings.Set(key, record.Infer(value))
	}
}

// startCSV names the time as the table would, since the CSV calls every time a latency.
func (l *ucxLaunch) startCSV(batchColumns int) {
	l.isCSV = true
	l.batchColumns = batchColumns

	name := l.config.Get("name").String()
	l.timeName = "overhead"
	if strings.Contains(name, "latency") || (name == "" && batchColumns == 0) {
		l.timeName = "latency"
	}
}

// split parts a line into the name of its test in a batch, and the cells from the iterations on.
func (l *ucxLaunch) split(text string) (name string, cells []string) {
	if l.isCSV {
		cells = strings.Split(strings.ReplaceAll(text, " ", ""), ",")
		named := min(l.batchColumns, len(cells))
		return strings.Join(cells[:named], "/"), cells[named:]
	}

	// With -N, commas part the thousands.
	cells = strings.Fields(strings.ReplaceAll(text, ",", ""))
	isNamed := l.firstColumn == "Test" && len(cells) != len(ucxColumns) && len(cells) != len(ucxTotalColumns)
	if isNamed && len(cells) > 0 {
		return cells[0], cells[1:]
	}
	return l.batchName, cells
}

func (l *ucxLaunch) readRow(text string, number int) {
	text, saysFinal := strings.CutPrefix(text, "Final:")
	isProgress := ucxProgress().MatchString(text) || (l.firstColumn == "Stage" && !saysFinal)
	name, cells := l.split(ucxProgress().ReplaceAllString(text, ""))
	if !columns.StartsWithNumber(cells) {
		return
	}

	header := ucxColumns
	if len(cells) == len(ucxTotalColumns) {
		header = ucxTotalColumns
	}
	// With -I, words about the transport follow the numbers.
	row, err := header.Row(cells[:min(len(cells), len(header))])
	if err != nil {
		l.in.BadLine(number, err.Error())
		return
	}

	if l.open != nil && name == l.batchName {
		l.runs = l.runs[:len(l.runs)-1]
	}
	l.batchName = name
	l.open = l.addRun(row)

	switch {
	case isProgress:
		l.open.Fail("the test has no final row; was it cut off?")
	case saysFinal || l.firstColumn == "Test":
		l.open = nil
	}
}

func (l *ucxLaunch) addRun(row columns.Row) *scan.Draft {
	time := row.Number("overall_lat")
	bandwidth := row.Number("overall_bw")
	rate := row.Number("overall_mr")

	run := l.newRun()
	if l.batchName != "" {
		run.Config.Set("name", record.Text(l.batchName))
	} else {
		setSize(run, "size", cmp.Or(l.size, ucxSize(bandwidth, rate)))
	}

	// What the test is for comes first, and the other two restate it.
	run.Ungraded = []string{"overhead", "message_rate"}
	if l.timeName == "latency" {
		run.AddMetric("latency", time, "us")
		run.Ungraded = []string{"bandwidth", "message_rate"}
	}
	run.AddMetric("bandwidth", bandwidth, "MiB/s")
	run.AddMetric("message_rate", rate, "msg/s")
	if l.timeName == "overhead" {
		run.AddMetric("overhead", time, "us")
	}

	// The rate is at least the inverse of the time. It is far less if the row has lost its end.
	if !(2*(rate+1)*time >= microseconds) {
		run.Fail("the message rate does not fit the time; was the row cut off?")
	}
	return run
}

// ucxSize works out the size of a message, which a client does not print, so that
// different sizes are not taken for repeats. It returns "" if rounding leaves the size open.
func ucxSize(bandwidth, rate float64) string {
	const (
		bandwidthRounding = 0.005
		rateRounding      = 0.5
	)
	low := math.Ceil((bandwidth - bandwidthRounding) * mebibyte / (rate + rateRounding))
	high := math.Floor((bandwidth + bandwidthRounding) * mebibyte / (rate - rateRounding))
	powerOfTwo := math.Exp2(math.Ceil(math.Log2(low)))

	switch {
	case low == high:
		return strconv.FormatFloat(low, 'f', 0, 64)
	case low > 0 && powerOfTwo <= high:
		return strconv.FormatFloat(powerOfTwo, 'f', 0, 64)
	}
	return ""
}
