package source

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// byteOrderMark is the mark as UTF-8 writes it.
const byteOrderMark = "\ufeff"

// decodeUTF16 converts the content to UTF-8 if its byte order mark says that it is UTF-16.
func (c *Content) decodeUTF16() {
	// A transform.Reader copies every byte twice, so only the files that need one get one.
	start := c.start()
	if bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff")) {
		c.push(transform.NewReader(c.reader, unicode.BOMOverride(transform.Nop)))
	}
}

// A textReader gives clean text: valid UTF-8 without byte order marks, in which
// "\n" ends every line. Text that is clean already, as nearly all is, is checked
// in the caller's buffer and not copied. It reads no further ahead than it must,
// so the lines of a slow pipe are passed on as they arrive.
type textReader struct {
	source io.Reader
	err    error

	// cleaned holds text that the caller has yet to read.
	cleaned bytes.Buffer
	// partial holds the first bytes of a character whose rest has not arrived.
	partial []byte
	// afterCR says that the last byte was "\r", so that a "\n" now ends no further line.
	afterCR bool
}

func (t *textReader) Read(buf []byte) (int, error) {
	for t.cleaned.Len() == 0 {
		if t.err != nil {
			return 0, t.err
		}

		var n int
		n, t.err = t.source.Read(buf)
		if len(t.partial) == 0 && !t.afterCR && isClean(buf[:n]) {
			return n, t.err
		}
		t.clean(buf[:n])
	}
	return t.cleaned.Read(buf)
}

func isClean(text []byte) bool {
	text = text[cleanStart(text):]
	return bytes.IndexByte(text, '\r') < 0 && utf8.Valid(text) && !bytes.Contains(text, []byte(byteOrderMark))
}

// clean adds the next bytes of the source to t.cleaned.
func (t *textReader) clean(arrived []byte) {
	text := arrived
	if len(t.partial) > 0 {
		text = append(t.partial, arrived...)
	}

	whole := len(text)
	if t.err == nil {
		whole = wholeCharacters(text)
	}
	t.partial = bytes.Clone(text[whole:])
	text = toUTF8(text[:whole])

	// A mark stands in the middle too, where files were joined.
	for part := range bytes.SplitSeq(text, []byte(byteOrderMark)) {
		t.writeLines(part)
	}
}

// writeLines adds text to t.cleaned, with "\n" in place of "\r\n" and of a lone "\r".
func (t *textReader) writeLines(text []byte) {
	for len(text) > 0 {
		if t.afterCR && text[0] == '\n' {
			text = text[1:]
		}

		end := bytes.IndexByte(text, '\r')
		t.afterCR = end >= 0
		if end < 0 {
			t.cleaned.Write(text)
			return
		}
		t.cleaned.Write(text[:end])
		t.cleaned.WriteByte('\n')
		text = text[end+1:]
	}
}

// wholeCharacters returns the length of text without a character that is cut short at its end.
func wholeCharacters(text []byte) int {
	for i := max(0, len(text)-utf8.UTFMax+1); i < len(text); i++ {
		if !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}

// toUTF8 reads each byte that is not part of valid UTF-8 as Windows-1252. Deciding
// byte by byte keeps a file right however late its first accent comes.
func toUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}

	out := make([]byte, 0, 2*len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		out = utf8.AppendRune(out, r)
		text = text[size:]
	}
	return out
}
