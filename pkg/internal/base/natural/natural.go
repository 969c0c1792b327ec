// Package natural orders text as people do: 2 before 10.
package natural

import (
	"cmp"
	"strings"

	"bx/pkg/internal/base/parse"
)

// Compare is a total order in which runs of digits count as whole numbers.
func Compare(a, b string) int {
	if a == b {
		return 0
	}
	x, y := a, b
	for x != "" && y != "" {
		if !isDigit(x[0]) || !isDigit(y[0]) {
			if x[0] != y[0] {
				return cmp.Compare(x[0], y[0])
			}
			x, y = x[1:], y[1:]
			continue
		}
		var m, n string
		m, x = cutDigits(x)
		n, y = cutDigits(y)
		if order := cmp.Or(cmp.Compare(len(m), len(n)), strings.Compare(m, n)); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
}

// CompareValues orders settings: numbers by size, then all other text by Compare.
func CompareValues(a, b string) int {
	if a == b {
		return 0
	}
	x, xNumeric := parse.Number(a)
	y, yNumeric := parse.Number(b)
	switch {
	case xNumeric && yNumeric:
		return cmp.Or(cmp.Compare(x, y), Compare(a, b))
	case xNumeric:
		return -1
	case yNumeric:
		return 1
	}
	return Compare(a, b)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// cutDigits splits off a leading number, without its leading zeros.
func cutDigits(s string) (digits, rest string) {
	i := 0
	for i < len(s) && isDigit(s[i]) {
		i++
	}
	return strings.TrimLeft(s[:i], "0"), s[i:]
}
