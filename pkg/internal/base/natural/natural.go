// Package natural orders text as people do: "run-2" before "run-10".
//
// Both of its functions take two strings and give -1, 0 or 1, as slices.SortFunc
// wants. Use [Compare] for names, and [CompareValues] for the values of settings.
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

	restA, restB := a, b
	for restA != "" && restB != "" {
		var order int
		if isDigit(restA[0]) && isDigit(restB[0]) {
			var numberA, numberB string
			numberA, restA = cutNumber(restA)
			numberB, restB = cutNumber(restB)
			order = compareNumbers(numberA, numberB)
		} else {
			order = cmp.Compare(restA[0], restB[0])
			restA = restA[1:]
			restB = restB[1:]
		}

		if order != 0 {
			return order
		}
	}

	// The text that ended comes first. If both did, they differ only in leading zeros.
	return cmp.Or(cmp.Compare(len(restA), len(restB)), strings.Compare(a, b))
}

// CompareValues orders settings: numbers by size, then all other text by Compare.
func CompareValues(a, b string) int {
	if a == b {
		return 0
	}

	x, aIsNumber := parse.Number(a)
	y, bIsNumber := parse.Number(b)
	switch {
	case aIsNumber && bIsNumber:
		return cmp.Or(cmp.Compare(x, y), Compare(a, b))
	case aIsNumber:
		return -1
	case bIsNumber:
		return 1
	}
	return Compare(a, b)
}

// compareNumbers compares two runs of digits without leading zeros, however long they are.
func compareNumbers(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// cutNumber splits off the digits that text starts with, and drops their leading zeros.
func cutNumber(text string) (number, rest string) {
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	return strings.TrimLeft(text[:end], "0"), text[end:]
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
