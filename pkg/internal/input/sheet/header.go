package sheet

import (
	"bytes"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
)

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 20

// usualLength returns the commonest number of cells in a row, and the larger one of a tie.
func usualLength(rows []row) int {
	counts := map[int]int{}
	usual := 0
	for _, r := range rows {
		length := len(r.cells)
		counts[length]++

		tied := counts[length] == counts[usual]
		if counts[length] > counts[usual] || (tied && length > usual) {
			usual = length
		}
	}
	return usual
}

func (r row) filled() []string {
	return lists.Filter(r.cells, func(cell string) bool { return cell != "" })
}

// cell returns the cell in a column, or "" if the row is shorter.
func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// findHeader returns the index of the fullest row without numbers above the data, or -1.
// A title may be padded to the table's width, but mostly fills less of it than the header does.
func findHeader(rows []row) int {
	usual := usualLength(rows)
	header := -1
	headings := 0
	for i, r := range rows[:min(len(rows), maxTitleRows)] {
		below := rows[i+1:]
		if holdsData(r, below) {
			// Numbers start the data, unless all that stands above them is too narrow for a header.
			if headings*2 > usual && !startsPreamble(rows[0], below) {
				break
			}
			continue
		}

		// A header lacks one cell where only the rows end in a delimiter.
		spansTable := len(r.cells) >= usual-1 && r.width <= usual
		if !spansTable || continuesData(r, rows[:i]) {
			continue
		}

		filled := len(r.filled())
		isBelowTitle := filled == headings && namesColumnsBetter(r, rows[header], below)
		if filled > headings || isBelowTitle || (usual == 1 && !placeholder().MatchString(r.cells[0])) {
			header = i
			headings = filled
		}
	}
	return header
}

// holdsData reports whether a row has a number. "99%" above cells that are not percentages is the name of a percentile.
func holdsData(r row, below []row) bool {
	for column, cell := range r.cells {
		if !LooksNumeric(cell) {
			continue
		}

		isPercentage := func(other row) bool {
			return strings.HasSuffix(other.cell(column), "%") && other.cell(column) != "%"
		}
		if !isPercentage(r) || len(below) == 0 || slices.ContainsFunc(below, isPercentage) {
			return true
		}
	}
	return false
}

// continuesData reports whether a row without numbers is a run that failed, among rows that have them.
func continuesData(r row, above []row) bool {
	if len(above) == 0 {
		return false
	}

	numbers := func(column int) int {
		last := above[max(0, len(above)-2):]
		return len(lists.Filter(last, func(other row) bool {
			return len(other.cells) == len(r.cells) && LooksNumeric(other.cells[column])
		}))
	}

	// Settings such as "threads,8" may stand above a header, but mostly with a blank line between.
	isSetOff := r.line > above[len(above)-1].line+1
	if isSetOff {
		return false
	}
	for column, cell := range r.cells {
		count := numbers(column)
		if count == 2 || (count == 1 && cell != "" && placeholder().MatchString(cell)) {
			return !slices.ContainsFunc(r.cells, isMeasureHeading)
		}
	}
	return false
}

var (
	// placeholder matches what stands in a row in place of a number.
	placeholder = parse.NewPattern(`(?i)^(?:[-–—?]*|#?n/?a|nan|null|none|-?inf|#.*[!?]|` +
		`fail(?:ed|ure)?|err(?:or)?|timed? ?out|oom|crash(?:ed)?|killed|skip(?:ped)?|dnf)$`)
	// titleText matches a cell that belongs to a title.
	titleText = parse.NewPattern(`(?i)\b(?:results|report|summary|exported|generated|` +
		`january|february|march|april|june|july|august|september|october|november|december)\b|\b20\d\d\b|:$`)
	// measureText matches a heading that names a usual measurement.
	measureText = parse.NewPattern(`(?i)time|latency|duration|elapsed|throughput|memory|` +
		`(?:\b|_)(?:[nµum]s|secs?|seconds|[rqtf]ps|ops|score|value)(?:\b|_)`)
)

// startsPreamble reports whether a row is a title with settings such as "Runs,5" below
// it, which a blank line parts from the header.
func startsPreamble(title row, below []row) bool {
	isTitle := slices.ContainsFunc(title.cells, titleText().MatchString)
	if !isTitle || slices.ContainsFunc(title.cells, isMeasureHeading) {
		return false
	}

	for i, r := range below[:min(len(below), maxTitleRows)] {
		isSetOff := i == 0 || r.line > below[i-1].line+1
		if isSetOff && !holdsData(r, below[i+1:]) && slices.ContainsFunc(r.cells, isMeasureHeading) {
			return true
		}
	}
	return false
}

func isMeasureHeading(cell string) bool {
	return measureText().MatchString(cell) && !placeholder().MatchString(cell)
}

// namesColumnsBetter reports whether a row is the header rather than an earlier one that is as full.
// Otherwise it is taken for a row of data, whose words in place of numbers are reported.
func namesColumnsBetter(r, earlier row, below []row) bool {
	if len(below) == 0 || slices.Equal(r.cells, earlier.cells) {
		return false
	}

	var headings, earlierHeadings []string
	for column, cell := range r.cells {
		recurs := func(other row) bool { return other.cell(column) == cell && !slices.Equal(other.cells, r.cells) }
		if cell != "" && slices.ContainsFunc(below, recurs) {
			return false
		}
		if LooksNumeric(below[0].cell(column)) {
			headings = append(headings, cell)
			earlierHeadings = append(earlierHeadings, earlier.cell(column))
		}
	}
	if len(headings) == 0 || slices.ContainsFunc(headings, placeholder().MatchString) || isUnitRow(r, below) {
		return false
	}

	isSetOff := r.line > earlier.line+1 || strings.HasPrefix(earlier.cells[0], "# ")
	namesMeasure := slices.ContainsFunc(headings, measureText().MatchString)
	if slices.ContainsFunc(earlierHeadings, measureText().MatchString) {
		return namesMeasure && slices.ContainsFunc(earlier.cells, titleText().MatchString)
	}
	return namesMeasure || isSetOff || slices.ContainsFunc(earlier.cells, titleText().MatchString)
}

// unitIn returns the unit that a cell such as "ms" or "[MB]" is, or "".
func unitIn(cell string) string {
	name := strings.Trim(cell, "()[]")
	if !unit.Known(name) {
		return ""
	}
	return name
}

// isUnitRow reports whether a row holds only the units of the numbers below it.
func isUnitRow(r row, below []row) bool {
	if len(below) == 0 {
		return false
	}

	units := 0
	for column, cell := range r.cells {
		switch {
		case unitIn(cell) != "" && LooksNumeric(below[0].cell(column)):
			units++
		case strings.Trim(cell, "-[]()") != "":
			return false
		}
	}
	return units > 0
}

// takeUnits joins a row of units below the header to the headings.
func (l *Layout) takeUnits(below []row) {
	if len(below) == 0 || !isUnitRow(below[0], below[1:]) {
		return
	}

	l.HeaderLine = below[0].line
	for column := range l.Header {
		if name := unitIn(below[0].cell(column)); name != "" {
			l.Header[column] += " (" + name + ")"
		}
	}
}

// takeRowNames adds the empty heading that is left out above the row numbers by R's
// write.table, which quotes them, and by pandas when it prints a table.
func (l *Layout) takeRowNames(head []byte, below []row) {
	if len(below) == 0 || below[0].width != len(l.Header)+1 {
		return
	}

	isFromR := bytes.Contains(head, []byte("\n\"1\""+string(l.Delimiter)))
	isPrinted := l.Delimiter == ' ' && head[0] == ' '
	if isFromR || isPrinted {
		l.Header = slices.Insert(l.Header, 0, "")
	}
}

// findMarkdownHeader returns the index of the first row with bars if a rule stands below it, and else -1.
func findMarkdownHeader(rows []row) int {
	header := slices.IndexFunc(rows, func(r row) bool { return len(r.cells) > 1 })
	if header < 0 || header+1 == len(rows) {
		return -1
	}

	rule := rows[header+1]
	if !rule.isRule() || len(rule.cells) != len(rows[header].cells) {
		return -1
	}
	return header
}
