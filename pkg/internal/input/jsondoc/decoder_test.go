package jsondoc

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// A pieceReader hands out text a few bytes at a time, so that a buffer's end falls everywhere.
type pieceReader struct {
	text string
	size int
}

func (p *pieceReader) Read(buf []byte) (int, error) {
	if p.text == "" {
		return 0, io.EOF
	}

	n := copy(buf, p.text[:min(p.size, len(p.text))])
	p.text = p.text[n:]
	return n, nil
}

func decoderOf(text string) *Decoder { return NewDecoder(strings.NewReader(text)) }

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.30q: got error %v, want %q", input, err, want)
	}
}

func TestNonFiniteNumbersBecomeNull(t *testing.T) {
	d := decoderOf(`{"a":NaN,"b":[1,-Infinity,inf],"c":"NaN \" Infinity"}`)
	node, err := d.Value()

	want := `{"a":null,"b":[1,null,null],"c":"NaN \" Infinity"}`
	if err != nil || node.Raw() != want || d.Repaired != 1 {
		t.Errorf("got %s, %v, with %d repaired", node.Raw(), err, d.Repaired)
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1,\n\"b\": tru\n}":   "line 3: invalid JSON",
		"{\"a\": \"x\"y\",\n\"b\": 1}":  "line 1: invalid JSON: invalid character 'y'",
		"[1,\n2":                        "line 2: the JSON ends too early",
		"":                              "line 1: the JSON ends too early",
		"12x":                           "line 1: invalid JSON: unexpected 12x",
		"\n,":                           "line 2: invalid JSON",
		"{}\n{}":                        "line 2: unexpected '{' after the end",
		"{\x00}\x00":                    "if the file is UTF-16, save it as UTF-8",
		strings.Repeat("[", MaxDepth+1): "line 1: JSON is nested more than 1000 deep",
	} {
		_, err := ParseDocument([]byte(text))
		wantError(t, text, err, want)
	}
}

func TestObjectGivesKeysWithoutEscapes(t *testing.T) {
	var keys []string
	d := decoderOf(`{"a":1, "b" : [2], "é":"x", "q\"\u0041":{}, "":null}`)
	err := d.Object(func(key []byte) error {
		keys = append(keys, string(key))
		return d.Skip()
	})

	if want := []string{"a", "b", "é", `q"A`, ""}; err != nil || !slices.Equal(keys, want) {
		t.Errorf("got %q, %v", keys, err)
	}
}

func TestObjectRefusesBadSyntax(t *testing.T) {
	for text, want := range map[string]string{
		`[1]`:           `unexpected '[' where '{' should stand`,
		`{a:1}`:         `unexpected 'a' where a quoted key should stand`,
		`{"a":1,}`:      `unexpected '}' where a quoted key should stand`,
		`{"a" 1}`:       `unexpected '1' after the key "a"`,
		`{"a":}`:        `unexpected '}' where a value should stand`,
		`{"a":1 "b":2}`: `unexpected '"' where ',' or '}' should stand`,
		`{"a"`:          `ends too early`,
		"{\x00":         `if the file is UTF-16`,
	} {
		d := decoderOf(text)
		err := d.Object(func([]byte) error { return d.Skip() })
		wantError(t, text, err, want)
	}
}

func TestOnlyKeptValuesAreBounded(t *testing.T) {
	text := `"` + strings.Repeat("x", 100) + `"`
	d := NewDecoder(&pieceReader{text: text + text, size: 8})
	d.MaxValue = 50

	if err := d.Skip(); err != nil {
		t.Fatal(err)
	}
	_, err := d.Raw()
	wantError(t, text, err, "a JSON value is larger than 50 bytes")
}

func TestAReadErrorIsNotTakenForTruncation(t *testing.T) {
	broken := errors.New("broken disk")
	d := NewDecoder(io.MultiReader(strings.NewReader(`{"a":`), iotest.ErrReader(broken)))

	if _, err := d.Value(); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestEachOpensArraysOnRequest(t *testing.T) {
	for openArrays, want := range map[bool][]string{
		true:  {"10 false 1", "12 true 2", "13 true [3]"},
		false: {"10 false 1", "11 false [2,[3]]"},
	} {
		var got []string
		d := decoderOf("1\n[\n2,\n[3]]\n")
		d.StartAt(10)
		err := d.Each(openArrays, func(line int, inArray bool) error {
			node, err := d.Value()
			got = append(got, fmt.Sprintf("%d %t %s", line, inArray, node.Text()))
			return err
		})

		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestABadLineCostsOnlyThatLine(t *testing.T) {
	const text = "[1]\n[2,\n\n[3] rest\n[4]"
	want := []string{
		"[1]",
		"2: the line ends in the middle of a JSON value",
		"3: the line ends in the middle of a JSON value",
		"[3]",
		"[4]",
	}

	for size := 1; size <= len(text); size++ {
		var got []string
		d := NewDecoder(&pieceReader{text: text, size: size})
		read := func() error {
			node, err := d.Value()
			if err == nil {
				got = append(got, node.Raw())
			}
			return err
		}
		bad := func(line int, cause string) { got = append(got, fmt.Sprintf("%d: %s", line, cause)) }

		err := d.EachLine(read, bad)
		if err != nil || !slices.Equal(got, want) || !d.IsByLine() {
			t.Errorf("in pieces of %d: got %q, %v", size, got, err)
		}
	}
}
