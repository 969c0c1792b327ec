package sheet

import (
	"bytes"
	"errors"
)

// ErrUnmarkedUTF16 is the fault of a file for which [IsUnmarkedUTF16] holds.
var ErrUnmarkedUTF16 = errors.New("the text seems to be UTF-16 without a byte order mark; save it as UTF-8")

// IsUnmarkedUTF16 reports whether a file starts with text in which about every second byte is zero.
func IsUnmarkedUTF16(head []byte) bool {
	const sampleSize = 128

	start := head[:min(len(head), sampleSize)]
	zeros := bytes.Count(start, []byte{0})
	if zeros < 2 || zeros*3 < len(start) {
		return false
	}

	// Other binary files have zeros side by side, and control characters.
	isControl := func(r rune) bool { return r > 0 && r < '\t' }
	return !bytes.Contains(start, []byte{0, 0}) && !bytes.ContainsFunc(start, isControl)
}
