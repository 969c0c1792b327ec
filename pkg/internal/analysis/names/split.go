package names

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// usualPieces is how many pieces most names have at most.
const usualPieces = 4

// split cuts a name at its separators, and leaves the pieces unclassified.
func split(name string) []token {
	pieces := make([]token, 0, usualPieces)
	separatorStart := 0
	for start := 0; start < len(name); {
		end := pieceEnd(name, start)
		if end == start {
			_, width := utf8.DecodeRuneInString(name[start:])
			start += width
			continue
		}

		pieces = append(pieces, token{separator: name[separatorStart:start], text: name[start:end]})
		separatorStart = end
		start = end
	}
	return pieces
}

// pieceEnd returns the end of the piece that starts at an offset, or that offset if none does.
func pieceEnd(name string, start int) int {
	if strings.HasPrefix(name[start:], stampMark) {
		return start + len(stampMark)
	}
	for offset, c := range name[start:] {
		if !inPiece(name, start+offset, c) {
			return start + offset
		}
	}
	return len(name)
}

// inPiece reports whether the character at an offset belongs to a piece. The point in "0.5" does,
// and so do the signs in "1e-3", "c++" and "c#".
func inPiece(name string, i int, c rune) bool {
	at := func(offset int) rune {
		if offset < 0 || offset >= len(name) {
			return 0
		}
		return rune(name[offset])
	}

	switch c {
	case '.':
		return unicode.IsDigit(at(i-1)) && unicode.IsDigit(at(i+1))
	case '+':
		return (unicode.IsLetter(at(i-1)) && at(i+1) == '+') || (unicode.IsLetter(at(i-2)) && at(i-1) == '+')
	case '#':
		return unicode.IsLetter(at(i-1)) && !unicode.IsDigit(at(i+1))
	case '-':
		return unicode.IsDigit(at(i-2)) && at(i-1) == 'e' && unicode.IsDigit(at(i+1))
	}
	return unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c)
}
