// Package jsonscalar reads and writes single JSON numbers and strings, and
// arrays of numbers.
//
// It gives the results of strconv and encoding/json, but is quicker on the short
// decimals and plain names that make up most benchmark results. Start with
// [LeadingNumber] for reading, and [AppendNumber] and [AppendString] for writing.
package jsonscalar

import (
	"math"
	"strconv"
	"strings"
)

// maxExactDigits is the number of decimal digits that a float64 always holds exactly.
const maxExactDigits = 15

// whiteSpace holds the characters that JSON allows between values.
const whiteSpace = " \t\r\n"

var powersOfTen = [maxExactDigits + 1]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
}

// LeadingNumber reads the JSON number that text starts with, and returns it with
// its length. The length is 0 if there is no number, or if it overflows a float64.
func LeadingNumber(text string) (x float64, length int) {
	if len(text) < 2*wordSize {
		return anyNumber(text)
	}

	// Most measurements have a few digits, a point and a few more.
	whole, point := leadingDigits(wordAt(text))
	if point == 0 || point == wordSize || text[point] != '.' || (text[0] == '0' && point > 1) {
		return anyNumber(text)
	}
	fraction, decimals := leadingDigits(wordAt(text[point+1:]))
	end := point + 1 + decimals
	if decimals == 0 || decimals == wordSize || text[end] == 'e' || text[end] == 'E' {
		return anyNumber(text)
	}

	// All three steps are exact but the division, which therefore rounds correctly.
	scale := powersOfTen[decimals]
	return (float64(int64(whole))*scale + float64(int64(fraction))) / scale, end
}

// anyNumber is LeadingNumber, digit by digit.
func anyNumber(text string) (x float64, length int) {
	start := 0
	negative := text != "" && text[0] == '-'
	if negative {
		start = 1
	}

	digits, end := accumulateDigits(0, text, start)
	hasLeadingZero := end-start > 1 && text[start] == '0'
	if end == start || hasLeadingZero {
		return 0, 0
	}

	decimals := 0
	if end < len(text) && text[end] == '.' {
		firstDecimal := end + 1
		digits, end = accumulateDigits(digits, text, firstDecimal)
		decimals = end - firstDecimal
		if decimals == 0 {
			return 0, 0
		}
	}

	if end < len(text) && (text[end] == 'e' || text[end] == 'E') {
		rest := strings.TrimLeft(text[end+1:], "+-0123456789")
		return parseFloat(text[:len(text)-len(rest)])
	}
	if end-start > maxExactDigits {
		return parseFloat(text[:end])
	}

	// Both operands are exact, so the division rounds correctly.
	x = float64(digits) / powersOfTen[decimals]
	if negative {
		x = -x
	}
	return x, end
}

// accumulateDigits extends n by the decimal digits from text[start] on, and
// returns it with the index after the last of them. n wraps if there are many.
func accumulateDigits(n uint64, text string, start int) (uint64, int) {
	for i := start; i < len(text); i++ {
		digit := text[i] - '0'
		if digit > 9 {
			return n, i
		}
		n = n*10 + uint64(digit)
	}
	return n, len(text)
}

// parseFloat is the general way to the results of LeadingNumber.
func parseFloat(number string) (x float64, length int) {
	x, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, 0
	}
	return x, len(number)
}

// Numbers reads a JSON array of numbers, with NaN for each null. It reports
// false for any other text.
func Numbers(array string) ([]float64, bool) {
	if len(array) < 2 || array[0] != '[' || array[len(array)-1] != ']' {
		return nil, false
	}

	rest := strings.Trim(array[1:len(array)-1], whiteSpace)
	numbers := make([]float64, 0, strings.Count(rest, ",")+1)
	for rest != "" {
		x, length := LeadingNumber(rest)
		if length == 0 {
			if !strings.HasPrefix(rest, "null") {
				return nil, false
			}
			x = math.NaN()
			length = len("null")
		}
		numbers = append(numbers, x)
		rest = rest[length:]

		// Nearly always, a bare comma follows.
		if len(rest) > 1 && rest[0] == ',' && rest[1] > ' ' {
			rest = rest[1:]
			continue
		}

		var ok bool
		rest, ok = cutSeparator(rest)
		if !ok {
			return nil, false
		}
	}
	return numbers, true
}

// cutSeparator removes the comma, and any space around it, that must follow every
// element but the last. It reports false if there is no comma, or nothing after it.
func cutSeparator(afterElement string) (rest string, ok bool) {
	if afterElement == "" {
		return "", true
	}

	rest, hasComma := strings.CutPrefix(strings.TrimLeft(afterElement, whiteSpace), ",")
	rest = strings.TrimLeft(rest, whiteSpace)
	return rest, hasComma && rest != ""
}

// LeadingCount reads the whole number above 0 that text starts with. The length is 0 if there is none.
func LeadingCount(text string) (count, length int) {
	// So many digits fit any int.
	const maxDigits = 9

	for length < min(len(text), maxDigits) && text[length] >= '0' && text[length] <= '9' {
		count = 10*count + int(text[length]-'0')
		length++
	}
	if length == 0 || text[0] == '0' {
		return 0, 0
	}
	return count, length
}
