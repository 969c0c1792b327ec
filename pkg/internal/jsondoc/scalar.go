package jsondoc

import (
	"math"
	"strconv"
	"strings"

	"github.com/segmentio/encoding/json"
)

// ParseNumber reads a finite decimal number. Unlike strconv it refuses "inf",
// "nan", hexadecimal and underscores, which in results are names. It returns
// NaN and false for anything else.
func ParseNumber(text string) (float64, bool) {
	for i := range len(text) {
		if c := text[i]; (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return math.NaN(), false
		}
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN(), false
	}
	return x, true
}

// Numbers reads a valid JSON array of numbers, with NaN for each null.
func Numbers(array string) ([]float64, bool) {
	if len(array) < 2 || array[0] != '[' {
		return nil, false
	}
	body := strings.TrimSpace(array[1 : len(array)-1])
	numbers := make([]float64, 0, strings.Count(body, ",")+1)
	for body != "" {
		var item string
		item, body, _ = strings.Cut(body, ",")
		item = strings.TrimSpace(item)
		x, ok := ParseNumber(item)
		if !ok && item != "null" {
			return nil, false
		}
		numbers = append(numbers, x)
	}
	return numbers, true
}

// AppendString appends text as a JSON string.
func AppendString(dst []byte, text string) []byte { return json.AppendEscape(dst, text, 0) }
