package jsonscalar

import (
	"math"
	"math/bits"
	"strconv"
	"unicode/utf8"
)

const million = 1_000_000

// AppendNumber appends the shortest text that reads back as x, or null if x is not finite.
func AppendNumber(dst []byte, x float64) []byte {
	size := math.Abs(x)

	// Most measurements have six decimals at most. In this range they then have no
	// more than 14 digits, so no other text is as short and as near.
	if size >= 1e-3 && size < wordLimit {
		millionths := int64(size*million + 0.5)
		if float64(millionths)/million == size {
			if x < 0 {
				dst = append(dst, '-')
			}
			return appendMillionths(dst, uint64(millionths))
		}
	}

	// Counts of bytes and times since 1970 are whole, and a float64 holds them exactly.
	const exactLimit = 1e15
	if size >= 1 && size < exactLimit && x == math.Trunc(x) {
		return strconv.AppendInt(dst, int64(x), 10)
	}

	if math.IsNaN(x) || math.IsInf(x, 0) {
		return append(dst, "null"...)
	}

	// These are the limits at which encoding/json and JavaScript turn to an exponent.
	if size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(dst, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, x, 'f', -1, 64)
}

// appendMillionths appends n / 1,000,000 without trailing zeros.
func appendMillionths(dst []byte, n uint64) []byte {
	whole := digitsOf(n / million)
	leadingZeros := min(bits.TrailingZeros64(whole)/8, wordSize-1)
	dst = appendDigits(dst, whole>>(8*leadingZeros), wordSize-leadingZeros)
	if n%million == 0 {
		return dst
	}

	fraction := digitsOf(n % million * (wordLimit / million))
	trailingZeros := bits.LeadingZeros64(fraction) / 8
	return appendDigits(append(dst, '.'), fraction, wordSize-trailingZeros)
}

// PlainLength returns the number of leading bytes of text that are ASCII and
// need no escape in a JSON string.
func PlainLength(text string) int {
	rest := text
	for len(rest) >= wordSize {
		marks := markSpecialBytes(wordAt(rest))
		if marks != 0 {
			return len(text) - len(rest) + bits.TrailingZeros64(marks)/8
		}
		rest = rest[wordSize:]
	}

	for rest != "" && isPlain(rest[0]) {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// isPlain reports whether an ASCII character stands for itself in a JSON string.
func isPlain(c byte) bool {
	return c >= ' ' && c < utf8.RuneSelf && c != '"' && c != '\\'
}

// markSpecialBytes returns 0 if all eight bytes of word are plain. Otherwise its lowest
// set bit lies in the first byte that is not.
func markSpecialBytes(word uint64) uint64 {
	// A subtraction that takes a byte below zero sets that byte's top bit.
	control := word - ' '*eachByte
	quote := (word ^ '"'*eachByte) - eachByte
	backslash := (word ^ '\\'*eachByte) - eachByte

	// Bytes beyond ASCII have their top bit set already.
	return (word | control | quote | backslash) & (0x80 * eachByte)
}

// AppendString appends text as a JSON string. It spells it as encoding/json does
// when it is told not to escape HTML.
func AppendString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for {
		plain := PlainLength(text)
		dst = append(dst, text[:plain]...)
		if plain == len(text) {
			return append(dst, '"')
		}

		r, size := utf8.DecodeRuneInString(text[plain:])
		dst = appendRune(dst, r, size)
		text = text[plain+size:]
	}
}

// appendRune appends a character that is not plain, and took size bytes in its text.
func appendRune(dst []byte, r rune, size int) []byte {
	switch r {
	case '"', '\\':
		return append(dst, '\\', byte(r))
	case '\b':
		return append(dst, `\b`...)
	case '\f':
		return append(dst, `\f`...)
	case '\n':
		return append(dst, `\n`...)
	case '\r':
		return append(dst, `\r`...)
	case '\t':
		return append(dst, `\t`...)
	}

	isInvalid := r == utf8.RuneError && size == 1
	endsJavaScriptLine := r == '\u2028' || r == '\u2029'
	if r < ' ' || isInvalid || endsJavaScriptLine {
		const hex = "0123456789abcdef"
		return append(dst, '\\', 'u', hex[r>>12], hex[r>>8&0xf], hex[r>>4&0xf], hex[r&0xf])
	}
	return utf8.AppendRune(dst, r)
}
