// Package parse reads numbers, time stamps and durations from text.
//
// Each function takes the text of one value, in the spellings that benchmark tools
// and people use, and refuses what it cannot read rather than guess. Start with
// [Number], [Time] and [Duration].
package parse

import (
	"math"
	"strconv"
	"strings"
)

// Number reads a finite decimal number. Unlike strconv it refuses "inf",
// "nan", hexadecimal and underscores, which in results are names. It returns
// NaN and false for anything else.
func Number(text string) (float64, bool) {
	if !mayBeDecimal(text) {
		return math.NaN(), false
	}

	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN(), false
	}
	return x, true
}

// mayBeDecimal reports whether text has only the characters of a decimal number. It also
// turns away common look-alikes, such as 1.2.3 and 0-15, for which strconv would allocate an error.
func mayBeDecimal(text string) bool {
	for i := range len(text) {
		c := text[i]
		isDigit := c >= '0' && c <= '9'
		if !isDigit && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return false
		}

		startsNumberOrExponent := i == 0 || text[i-1] == 'e' || text[i-1] == 'E'
		if c == '-' && !startsNumberOrExponent {
			return false
		}
	}
	return text != "" && text[0] != 'e' && strings.Count(text, ".") <= 1
}
