package phrase

import (
	"math"
	"strconv"
	"strings"
)

const (
	// usualDigits is the number of significant digits in reports.
	usualDigits = 3
	// Numbers from minPlain up to maxPlain are written without an exponent.
	minPlain = 1e-4
	maxPlain = 1e12
	// roundsToTen is the least number that is 10.00 at two decimals.
	roundsToTen = 9.995
)

// Number gives x with three significant digits, or all of its whole digits.
func Number(x float64) string { return Digits(x, usualDigits) }

// Digits is Number with a choice of significant digits.
func Digits(x float64, significant int) string {
	if x == 0 {
		return "0"
	}

	size := math.Abs(x)
	isPlain := size >= minPlain && size < maxPlain
	if !isPlain {
		return strconv.FormatFloat(x, 'g', significant, 64)
	}

	decimals := max(0, significant-1-roundedExponent(size, significant))
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// roundedExponent returns the power of ten of a positive number's first digit, once the
// number is rounded. Rounding first makes 99.97 come out as 100, and not as 100.0.
func roundedExponent(size float64, significant int) int {
	text := strconv.FormatFloat(size, 'e', significant-1, 64)
	_, digits, _ := strings.Cut(text, "e")
	exponent, _ := strconv.Atoi(digits) // strconv reads whatever it writes
	return exponent
}

// Percent gives a percentage with two decimals under 10, and fewer above.
func Percent(x float64) string {
	if math.Abs(x) < roundsToTen {
		return strconv.FormatFloat(x, 'f', 2, 64) + "%"
	}
	return Number(x) + "%"
}

// Signed is Percent with a sign on positive values too.
func Signed(x float64) string {
	if x > 0 {
		return "+" + Percent(x)
	}
	return Percent(x)
}
