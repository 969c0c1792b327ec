package web

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/record"
)

// Locust reads the file NAME_stats.csv that `locust --csv NAME` writes, with a run for each row.
// It passes over the lists of failures and exceptions, which would otherwise be read as plain tables.
var Locust = scan.Format{
	Name:  "locust",
	About: "Locust's stats.csv",
	Text:  &scan.Text{Match: isLocust, Read: readLocust},
}

// locustHeaderWindow is enough to reach the header below a title.
const locustHeaderWindow = 1024

var (
	locustStats      = locustHeader("(?:Type|Method)", "Name", "(?:Request Count|# requests)")
	locustFailures   = locustHeader("Method", "Name", "Error", "Occur{1,2}ences")
	locustExceptions = locustHeader("Count", "Message", "Traceback", "Nodes")
)

// locustHeader matches a line that starts with the headings, however a spreadsheet has saved them.
func locustHeader(headings ...string) parse.Pattern {
	return parse.NewPattern(`(?mi)^[" ]*` + strings.Join(headings, `[" ]*[,;\t|][" ]*`))
}

func locustStart(head scan.Head) []byte { return head.Bytes[:min(len(head.Bytes), locustHeaderWindow)] }

func isLocust(head scan.Head) bool {
	start := locustStart(head)
	if locustStats().Match(start) {
		return head.Contains("Requests/s", "requests/s", "REQUESTS/S")
	}
	return locustFailures().Match(start) || locustExceptions().Match(start)
}

func readLocust(in *scan.Input) error {
	start := locustStart(in.Head())
	switch {
	case locustFailures().Match(start):
		return scan.Repeat("it lists the failures that Locust's stats count")
	case locustExceptions().Match(start):
		if strings.Contains(strings.TrimSpace(string(start)), "\n") {
			in.Sink.Note(in.File.Name + ": the Locust script raised exceptions, which its stats do not count")
		}
		return scan.Repeat("it lists the exceptions of a Locust script, and no results")
	}

	table, text, err := sheet.Open(in.Content, in.File.Limits)
	if err != nil {
		return err
	}
	if table == nil || table.Column("Requests/s") < 0 {
		return errors.New("the file lacks the rows of Locust's stats, or their column Requests/s")
	}
	mark, _, err := table.Decimal()
	if err != nil {
		return err
	}

	hasTotal := false
	visit := func(cells []string, line int) error {
		row := locustRow{table: table, mark: mark, cells: cells}
		hasTotal = hasTotal || row.isTotal()
		if err := row.emit(in); err != nil {
			in.BadLine(line, err.Error())
		}
		return nil
	}
	if err := table.Rows(text, in.File.Limits, visit, in.BadLine); err != nil {
		return err
	}

	if !hasTotal {
		in.Problem(0, "the row Aggregated is missing, so the file seems cut short")
	}
	return nil
}

// A locustRow is the figures of one endpoint, or of all.
type locustRow struct {
	table *sheet.Layout
	mark  sheet.Mark
	cells []string
}

// text returns the cell under the first of the headings that the table has.
func (r locustRow) text(headings ...string) string {
	column := r.table.Column(headings...)
	if column < 0 {
		return ""
	}
	return r.cells[column]
}

// number is NaN for a cell such as N/A.
func (r locustRow) number(headings ...string) float64 {
	x, _ := r.mark.Number(r.text(headings...))
	return x
}

// method is empty in the row of totals, where old versions wrote None.
func (r locustRow) method() string { return strings.TrimSuffix(r.text("Type", "Method"), "None") }

func (r locustRow) isTotal() bool {
	name := r.text("Name")
	return r.method() == "" && (name == "Aggregated" || name == "Total")
}

func (r locustRow) emit(in *scan.Input) error {
	requests := r.number("Request Count", "# requests")
	failures := r.number("Failure Count", "# failures")
	rate := r.number("Requests/s")
	mean := r.number("Average Response Time")
	if !isCount(requests) || !isCount(failures) || math.IsNaN(rate) || math.IsNaN(mean) {
		const message = "the row of %.40q lacks a number for its requests, failures, rate or mean time"
		return fmt.Errorf(message, r.text("Name"))
	}

	run := in.NewDraft()
	// The figures, which are part of a run's identity, have enough digits to tell tests apart.
	run.ProducerID = r.method() + " " + r.text("Name")
	run.Config.Set("name", record.Text(strings.TrimSpace(run.ProducerID)))

	addRequestRate(run, rate)
	addLatency(run, "mean", mean)
	for _, heading := range r.table.Header {
		digits, isShare := strings.CutSuffix(heading, "%")
		if percent, ok := parse.Number(digits); ok && isShare {
			addLatency(run, percentile(percent), r.number(heading))
		}
	}
	addLatency(run, "min", r.number("Min Response Time"))
	addLatency(run, "max", r.number("Max Response Time"))
	run.AddExtra("response_size", r.number("Average Content Size"), "B")

	countRequests(run, int(requests), int(failures))
	in.EmitDraft(run)
	return nil
}

func isCount(x float64) bool {
	const largestExact = 1 << 53
	return x >= 0 && x < largestExact && x == math.Trunc(x)
}
