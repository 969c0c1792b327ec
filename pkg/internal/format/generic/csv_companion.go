package generic

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// tableCompanion passes over the parts of a workbook, and a table that repeats the JSON beside it.
func tableCompanion(file *source.File) error {
	if err := workbookPart(file); err != nil {
		return err
	}
	if file.Named || !HasTableName(file) {
		return nil
	}

	twin := scan.JSONTwin(file)
	if twin == nil || !repeatsJSON(file, twin) {
		return nil
	}
	return scan.Repeat("it repeats " + twin.Base())
}

// toolKey matches a key near the start of the JSON of those tools that also write CSV.
var toolKey = parse.NewPattern(`"(?:benchmarks|model_id|jmhVersion|primaryMetric|request_latency|` +
	`request_throughput|times|guidellm_version|total_output_tokens_retokenized)"\s*:`)

// recordList matches the start of a list of plain records.
var recordList = parse.NewPattern(`^\s*\[\s*\{`)

// repeatsJSON reports whether the numbers in a table's first rows stand in a JSON
// file that is read too. A file that cannot be opened is reported in its own turn.
func repeatsJSON(table, twin *source.File) bool {
	figures := figuresOf(table)
	content, err := twin.Open()
	if err != nil {
		return false
	}
	defer content.Close()

	switch {
	case len(figures) == 0:
		return false
	case toolKey().Match(content.Head()):
		// A tool's table may add figures of its own, and small counts agree by chance.
		if telling := lists.Filter(figures, figure.isTelling); len(telling) > 0 {
			figures = telling
		}
		return holdsFigures(content, figures, len(figures)/2+1)
	case recordList().Match(content.Head()):
		return holdsFigures(content, figures, len(figures))
	}
	return false
}

// A figure is a number as a table writes it, which stands for any that rounds to it.
type figure struct {
	value, tolerance float64
}

func newFigure(text string) figure {
	value, _ := parse.Number(text)
	return figure{value: value, tolerance: roundingError(text)}
}

// isTelling reports whether a figure is more than a small count.
func (f figure) isTelling() bool { return f.tolerance > 0 || f.value >= 100 }

// roundingError returns half of the last decimal place of a number's text, and 0 for a whole number.
func roundingError(text string) float64 {
	digits, exponentText, _ := strings.Cut(strings.ToLower(text), "e")
	_, decimals, hasDecimals := strings.Cut(digits, ".")
	if !hasDecimals {
		return 0
	}

	exponent, _ := strconv.Atoi(exponentText) // 0 if there is none
	return math.Pow10(exponent-len(decimals)) / 2
}

// wholeCell matches a cell that is a number.
var wholeCell = parse.NewPattern(`^\d+(?:\.\d+)?(?:[eE][-+]?\d+)?$`)

// figuresOf returns the different numbers at the start of a table, whatever its layout.
func figuresOf(table *source.File) []figure {
	content, err := table.Open()
	if err != nil {
		return nil
	}
	defer content.Close()

	head := content.Head()
	if len(head) == source.HeadSize {
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	}

	cells := strings.FieldsFunc(string(head), func(r rune) bool { return strings.ContainsRune(",;\t\n", r) })
	cells = lists.Map(cells, func(cell string) string { return strings.Trim(cell, `" -`) })
	return lists.Distinct(lists.Map(lists.Filter(cells, wholeCell().MatchString), newFigure))
}

// holdsFigures reports whether at least so many of the figures are among the numbers in a text.
func holdsFigures(text io.Reader, figures []figure, wanted int) bool {
	// A long file is not compared number by number to its end. Tools put their figures before their samples.
	const maxComparisons = 1 << 28

	missing := slices.Clone(figures)
	numbers := bufio.NewScanner(text)
	numbers.Split(splitNumbers)
	for compared := 0; compared < maxComparisons && numbers.Scan(); compared += len(missing) {
		x, _ := parse.Number(numbers.Text())
		missing = slices.DeleteFunc(missing, func(f figure) bool { return f.standsFor(x) })
		if len(figures)-len(missing) >= wanted {
			return true
		}
	}
	return false
}

func (f figure) standsFor(x float64) bool {
	const floatError = 1e-12
	return math.Abs(x-f.value) <= f.tolerance+floatError*f.value
}

// splitNumbers is a [bufio.SplitFunc] that gives the unsigned numbers in JSON, which never ends in one.
func splitNumbers(data []byte, _ bool) (advance int, token []byte, err error) {
	start := bytes.IndexAny(data, "0123456789")
	if start < 0 {
		return len(data), nil, nil
	}

	after := bytes.TrimLeft(data[start:], "0123456789.eE+-")
	if len(after) == 0 {
		return start, nil, nil
	}
	end := len(data) - len(after)
	return end, data[start:end], nil
}
