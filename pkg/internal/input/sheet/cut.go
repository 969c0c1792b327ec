package sheet

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
)

// This file tells whether a file that lacks its final line end was cut short in
// its last cell. Many whole files lack it too, so the cell must be unlike those above it.

// recentRows is how many rows the last one is compared with.
const recentRows = 64

// A rowEnds is the first and the last cell of a row.
type rowEnds struct {
	first, last string
}

// A history holds the latest rows, in no order.
type history struct {
	rows  [recentRows]recentRow
	count int
	// cellsOf parts the lines.
	cellsOf func(line []byte) []string
}

// A recentRow is the ends of a row, or else its line, which is parted only if it is needed.
type recentRow struct {
	ends rowEnds
	line []byte
}

func endsOf(cells []string) rowEnds {
	if len(cells) == 1 {
		return rowEnds{last: cells[0]}
	}
	return rowEnds{first: cells[0], last: cells[len(cells)-1]}
}

func (h *history) add(cells []string) {
	r := h.next()
	r.ends = endsOf(cells)
	r.line = r.line[:0]
}

func (h *history) addLine(line []byte) {
	r := h.next()
	r.line = append(r.line[:0], line...)
}

// next returns the place of the oldest row, for a new one.
func (h *history) next() *recentRow {
	h.count++
	return &h.rows[(h.count-1)%recentRows]
}

func (h *history) allEnds() []rowEnds {
	return lists.Map(h.rows[:min(h.count, recentRows)], func(r recentRow) rowEnds {
		if len(r.line) > 0 {
			return endsOf(h.cellsOf(r.line))
		}
		return r.ends
	})
}

// seemsCut reports whether a row's last cell looks like the start of one like those before it.
func (h *history) seemsCut(cells []string, mark Mark) bool {
	ends := endsOf(cells)
	all := h.allEnds()
	peers := lists.Filter(all, func(other rowEnds) bool { return other.first == ends.first })
	if len(peers) < 2 {
		peers = all
	}

	above := lists.Map(peers, func(other rowEnds) string { return other.last })
	switch {
	case len(above) < 2 || slices.Contains(above, ends.last):
		return false
	case ends.last == "":
		return true
	case !mark.canRead(ends.last):
		return slices.ContainsFunc(above, func(cell string) bool { return strings.HasPrefix(cell, ends.last) })
	}

	above = lists.Filter(above, mark.canRead)
	return len(above) >= 2 && (lacksEnding(ends.last, above, mark) || lacksDigits(ends.last, above, mark))
}

// lacksEnding reports whether a number lacks the exponent or the decimals that all those above it have.
func lacksEnding(cell string, above []string, mark Mark) bool {
	lacksExponent := func(text string) bool { return !strings.Contains(strings.ToLower(text), "e-") }
	if lacksExponent(cell) && !slices.ContainsFunc(above, lacksExponent) {
		return true
	}

	decimals := lists.Map(above, mark.decimals)
	fewest := slices.Min(decimals)
	missing := fewest - mark.decimals(cell)

	// A writer that drops the zeros at a number's end often leaves one decimal fewer, but seldom two.
	keepsZeros := slices.ContainsFunc(above, func(text string) bool { return strings.HasSuffix(text, "0") })
	isFixed := keepsZeros && fewest == slices.Max(decimals)
	return missing >= 2 || (missing == 1 && isFixed) || strings.HasSuffix(cell, string(rune(mark)))
}

// decimals counts the digits after a number's decimal mark.
func (m Mark) decimals(number string) int {
	_, fraction, _ := strings.Cut(number, string(rune(m)))
	return len(fraction) - len(strings.TrimLeft(fraction, "0123456789"))
}

// lacksDigits reports whether a number is shorter and far smaller than those above it, which are all alike.
func lacksDigits(cell string, above []string, mark Mark) bool {
	// Losing a digit takes a number to a tenth, which is well beyond this factor.
	const alike = 3

	if slices.ContainsFunc(above, func(text string) bool { return len(text) <= len(cell) }) {
		return false
	}

	size := func(text string) float64 {
		x, _, _ := mark.Quantity(text)
		return math.Abs(x)
	}
	sizes := lists.Map(above, size)
	least := slices.Min(sizes)
	return slices.Max(sizes) <= alike*least && alike*size(cell) < least
}

func whyCut(cells []string) string {
	const message = "the file seems cut short in its last cell, %.40q; if the row is whole, end it with a line break"
	return fmt.Sprintf(message, cells[len(cells)-1])
}
