package command

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A stencil also reads the columns that differ in every run. As in rows_stencil_test.go,
// each file is compared with a spelling of it that no stencil fits.

// A tagColumn is a heading, with a cell for each row as JSON spells it.
type tagColumn struct {
	heading string
	cell    func(row int) string
}

// minuteOf is not in the order of the rows, so that a wrong time would change the order of the values.
func minuteOf(row int) time.Time { return time.Unix(1772463600+60*int64(row^5), 0).UTC() }

func formatted(layout string) func(int) string {
	return func(row int) string { return strconv.Quote(minuteOf(row).Format(layout)) }
}

var tagColumns = []tagColumn{
	{heading: "run", cell: strconv.Itoa},
	{heading: "run_id", cell: func(row int) string { return fmt.Sprintf(`"%08x"`, uint32(row*2654435761)) }},
	{heading: "timestamp", cell: func(row int) string { return fmt.Sprint(minuteOf(row).Unix()) }},
	{heading: "ts", cell: func(row int) string { return fmt.Sprint(minuteOf(row).UnixNano() + 7) }},
	{heading: "start_time", cell: func(row int) string { return fmt.Sprint(minuteOf(row).Unix(), ".50") }},
	{heading: "date", cell: formatted(time.DateTime)},
	{heading: "moment", cell: formatted("2006-01-02T15:04:05+02:00")},
}

// oddTags mean something else than the usual ones of some column, or are spelt otherwise.
var oddTags = []string{
	`""`, `"n/a"`, `"total"`, `"avg-3"`, `"12"`, `"true"`, `" 2026-03-02"`, `"2026-13-45"`, `"2 Jan 2026"`, `"é1"`,
	`"AKIAIOSFODNN7EXAMPLE"`, `7`, `7.0`, `-0`, `1e3`, `1772463600.25`, `12345678901234567890`, `null`, `true`,
}

// taggedRows gives each line of a text a tag, which is odd in one of forty after a start that has none.
func taggedRows(text string, column tagColumn, add func(line, tag string) string) string {
	const usualStart = 1500
	random := rand.New(rand.NewPCG(4, 1))

	var tagged strings.Builder
	row := 0
	for line := range strings.Lines(text) {
		tag := column.cell(row)
		if row > usualStart && random.IntN(40) == 0 {
			tag = oddTags[random.IntN(len(oddTags))]
		}
		tagged.WriteString(add(line, tag))
		row++
	}
	return tagged.String()
}

// usualRows has no odd cells, so that all its lines are whole rows.
func usualRows(count int) []testRow {
	rows := make([]testRow, count)
	for i := range rows {
		rows[i] = testRow{name: fmt.Sprint("b", i%3), status: "ok", score: "1.5", time: fmt.Sprint(10+i%89, ".25")}
	}
	return rows
}

func (c tagColumn) table(quotesTimes bool) string {
	header, rows, _ := strings.Cut(asTable(usualRows(4000), "\n", quotesTimes), "\n")
	asLastCell := func(line, tag string) string {
		return strings.TrimSuffix(line, "\n") + "," + strings.Trim(tag, `"`) + "\n"
	}
	return header + "," + c.heading + "\n" + taggedRows(rows, c, asLastCell)
}

func (c tagColumn) lines(count int) string {
	asFirstMember := func(line, tag string) string { return fmt.Sprintf("{%q:%s,%s", c.heading, tag, line[1:]) }
	return taggedRows(asLines(usualRows(count)), c, asFirstMember)
}

func TestTagsAreScannedAsInThePlainWay(t *testing.T) {
	for _, column := range tagColumns {
		t.Run(column.heading, func(t *testing.T) {
			lines := column.lines(4000)
			for _, out := range []string{
				wantSameOutcome(t, "rows.csv", column.table(false), column.table(true), "bx-scan"),
				wantSameOutcome(t, "rows.jsonl", lines, respelt(lines), "bx-scan"),
			} {
				if strings.Count(out, `"kind":"run"`) < 3900 || strings.Contains(out, "EXAMPLE") {
					t.Errorf("runs are lost, or a key is not:\n%.600s", out)
				}
			}
		})
	}
}

func TestTagsAreGroupedAsInThePlainWay(t *testing.T) {
	for _, column := range tagColumns {
		t.Run(column.heading, func(t *testing.T) {
			// A stencil serves only the chunks that are cut after it was made, so the streams are long.
			runs := pipe(t, column.lines(12_000), "bx-scan")
			for _, stream := range []string{column.lines(35_000), runs} {
				out := wantSameOutcome(t, "rows.ndjson", stream, respelt(stream), "bx-group")
				if !strings.Contains(out, `"values":`) {
					t.Errorf("there are no values: %.600s", out)
				}
			}
		})
	}
}

func TestAStencilHeedsATagThatTheUserGroupsBy(t *testing.T) {
	seed := tagColumn{heading: "seed", cell: func(row int) string { return strconv.Itoa(row % 7) }}
	runs := pipe(t, seed.lines(15_000), "bx-scan")
	out := wantSameOutcome(t, "rows.ndjson", runs, respelt(runs), "bx-group", "--also", "seed")
	if !strings.Contains(out, `"config":{"name":"b2","seed":6}`) {
		t.Errorf("the seed is no key: %.600s", out)
	}
}
