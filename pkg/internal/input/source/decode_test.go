package source

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestTextIsDecodedHoweverItArrives(t *testing.T) {
	filler := strings.Repeat("x", HeadSize-1)
	for name, test := range map[string]struct{ saved, want string }{
		"UTF-8":                   {saved: "é€😀\n", want: "é€😀\n"},
		"UTF-8 with a mark":       {saved: "\xef\xbb\xbfé\n", want: "é\n"},
		"UTF-16, little-endian":   {saved: "\xff\xfea\x00\xe9\x00\r\x00\n\x00", want: "aé\n"},
		"UTF-16, big-endian":      {saved: "\xfe\xff\x00a\x20\xac", want: "a€"},
		"UTF-16 without a mark":   {saved: "a\x00b\x00", want: "a\x00b\x00"},
		"Windows-1252":            {saved: "\xb5s \x80 caf\xe9", want: "µs € café"},
		"a late accent":           {saved: filler + filler + "\xe9\n", want: filler + filler + "é\n"},
		"UTF-8 across two reads":  {saved: filler + "€", want: filler + "€"},
		"both encodings":          {saved: "é \xe9 é", want: "é é é"},
		"joined files":            {saved: "\xef\xbb\xbfa\r\n\xef\xbb\xbfb\r\n", want: "a\nb\n"},
		"joined files in UTF-16":  {saved: "\xff\xfea\x00\n\x00\xff\xfeb\x00", want: "a\nb"},
		"every kind of line end":  {saved: "a\nb\r\nc\rd\r\re\n\n\r", want: "a\nb\nc\nd\n\ne\n\n\n"},
		"CRLF across two reads":   {saved: filler + "\r\n\nb", want: filler + "\n\nb"},
		"nothing but a mark":      {saved: "\xef\xbb\xbf", want: ""},
		"a character that is cut": {saved: "a\xe2\x82", want: "aâ‚"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, r := range []io.Reader{
				strings.NewReader(test.saved),
				iotest.OneByteReader(strings.NewReader(test.saved)),
				iotest.DataErrReader(strings.NewReader(test.saved)),
			} {
				got, err := readContent(Pipe("in", r, DefaultLimits()))
				check(t, err)
				wantList(t, []string{got}, test.want)
			}
		})
	}
}

func TestReadAllDecodesTextButNotAListWithNULs(t *testing.T) {
	for saved, want := range map[string]string{
		"caf\xe9\r\n":          "café\n",
		"\xff\xfe\xe9\x00":     "é",
		"caf\xe9\x00a\rb\x00":  "caf\xe9\x00a\rb\x00",
		"\xef\xbb\xbfa\x00b\n": "a\x00b\n",
	} {
		got, err := pipeOf(saved).ReadAll()
		if err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}
