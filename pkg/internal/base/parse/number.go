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
	for i := range len(text) {
		if c := text[i]; (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return math.NaN(), false
		}
	}
	if text == "" || text[0] == 'e' || strings.Count(text, ".") > 1 {
		return math.NaN(), false // spares strconv making an error
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN(), false
	}
	return x, true
}
