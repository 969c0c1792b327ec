package source

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// BOM is the byte order mark of UTF-8.
const BOM = "\xef\xbb\xbf"

// ToUTF8 reads each byte that is not part of valid UTF-8 as Windows-1252.
func ToUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		out.WriteRune(r)
		text = text[size:]
	}
	return out.String()
}

// UTF16 returns a decoder if a file's first bytes show UTF-16, by a byte order
// mark or by the zero bytes of ASCII text, and nil otherwise.
func UTF16(head []byte) *encoding.Decoder {
	ascii := func(c byte) bool { return c == '\n' || c == '\r' || c == '\t' || (c >= ' ' && c <= '~') }
	switch {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}),
		len(head) >= 4 && ascii(head[0]) && head[1] == 0 && ascii(head[2]) && head[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}),
		len(head) >= 4 && head[0] == 0 && ascii(head[1]) && head[2] == 0 && ascii(head[3]):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder()
	}
	return nil
}

// PlainSpaces replaces the no-break spaces of text that was pasted from a web page.
func PlainSpaces(text []byte) []byte {
	if noBreak := []byte("\u00a0"); bytes.Contains(text, noBreak) {
		return bytes.ReplaceAll(text, noBreak, []byte(" "))
	}
	return text
}
