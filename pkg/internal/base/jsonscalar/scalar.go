// Package jsonscalar reads and writes single JSON numbers and strings.
package jsonscalar

import (
	"math"
	"strconv"
	"strings"

	"github.com/segmentio/encoding/json"
)

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// LeadingNumber reads the JSON number that text starts with, and returns its
// length, 0 if there is none. Up to 15 digits are exact in a float, so one
// division by a power of ten rounds rightly; longer ones go to strconv.
func LeadingNumber(text string) (x float64, length int) {
	i := 0
	if text != "" && text[0] == '-' {
		i++
	}
	first, point, digits := i, -1, uint64(0)
	for ; i < len(text); i++ {
		if digit := text[i] - '0'; digit <= 9 {
			digits = digits*10 + uint64(digit)
		} else if text[i] == '.' && point < 0 {
			point = i
		} else {
			break
		}
	}
	if i == first || point == first || point == i-1 || text[first] == '0' && first+1 < i && point != first+1 {
		return 0, 0
	}
	if hasExponent := i < len(text) && text[i]|0x20 == 'e'; hasExponent || i-first > 15 {
		if hasExponent {
			i = len(text) - len(strings.TrimLeft(text[i+1:], "+-0123456789"))
		}
		if x, err := strconv.ParseFloat(text[:i], 64); err == nil {
			return x, i
		}
		return 0, 0
	}
	if x = float64(digits); point >= 0 {
		x /= powersOfTen[i-point-1]
	}
	if first > 0 {
		x = -x
	}
	return x, i
}

// Numbers reads a JSON array of numbers, with NaN for each null.
func Numbers(array string) ([]float64, bool) {
	if len(array) < 2 || array[0] != '[' || array[len(array)-1] != ']' {
		return nil, false
	}
	const space = " \t\r\n"
	body := strings.Trim(array[1:len(array)-1], space)
	numbers := make([]float64, 0, strings.Count(body, ",")+1)
	for body != "" {
		x, length := LeadingNumber(body)
		if length == 0 && strings.HasPrefix(body, "null") {
			x, length = math.NaN(), len("null")
		}
		if numbers, body = append(numbers, x), body[length:]; length == 0 {
			return nil, false
		}
		if len(body) > 1 && body[0] == ',' && body[1] > ' ' {
			body = body[1:]
		} else if body != "" {
			rest, separated := strings.CutPrefix(strings.TrimLeft(body, space), ",")
			if body = strings.TrimLeft(rest, space); !separated || body == "" {
				return nil, false
			}
		}
	}
	return numbers, true
}

// AppendNumber appends the shortest text that reads back as x, or null if x is not finite.
func AppendNumber(dst []byte, x float64) []byte {
	size := math.Abs(x)
	switch {
	case size >= 1e-3 && size < 1e9 && float64(int64(size*1e6+0.5))/1e6 == size:
		// Most measurements have few decimals. Under 16 digits, no other text is as short and as near.
		if x < 0 {
			dst = append(dst, '-')
		}
		return appendMillionths(dst, uint64(int64(size*1e6+0.5)))
	case !(size <= math.MaxFloat64):
		return append(dst, "null"...)
	case size != 0 && (size < 1e-6 || size >= 1e21):
		return strconv.AppendFloat(dst, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, x, 'f', -1, 64)
}

// AppendString appends text as a JSON string.
func AppendString(dst []byte, text string) []byte { return json.AppendEscape(dst, text, 0) }

func appendMillionths(dst []byte, n uint64) []byte {
	dst = strconv.AppendUint(dst, n/1e6, 10)
	f := uint32(n % 1e6)
	if f == 0 {
		return dst
	}
	high, low := f/1000, f%1000
	dst = append(dst, '.', byte('0'+high/100), byte('0'+high/10%10), byte('0'+high%10), byte('0'+low/100), byte('0'+low/10%10), byte('0'+low%10))
	for dst[len(dst)-1] == '0' {
		dst = dst[:len(dst)-1]
	}
	return dst
}
