package jsondoc

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/internal/base/jsonscalar"
)

func TestShortcutsLeaveTheSkipperWhereThePlainWayDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		text, alphabet := make([]byte, random.IntN(400)), []string{`"\{}[]x`, `\\\\"x`, `"\[{]xxxxxxxxxxxxxxxxxxxxxxxx;=`}[random.IntN(3)]
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		start := skipper{depth: 1 + random.IntN(30), limit: 40, inString: random.IntN(2) == 0, escaped: random.IntN(4) == 0}
		for _, shortcut := range []func(*skipper, []byte) int{(*skipper).fast, (*skipper).stringText} {
			got, want := start, start
			if n := shortcut(&got, text); want.slow(text[:n]) != n || got != want || got.depth == 0 {
				t.Fatalf("after %q from %+v: got %+v, want %+v", text[:n], start, got, want)
			}
		}
	}
}

func TestNumbersAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for range 200000 {
		x, _ := strconv.ParseFloat(strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(18)-5), 'f', random.IntN(12), 64), 64)
		text, want := string(jsonscalar.AppendNumber(nil, x)), strconv.FormatFloat(x, 'f', -1, 64)
		if back, length := jsonscalar.LeadingNumber(text + ","); back != x || length != len(text) || text != want && !strings.Contains(text, "e") {
			t.Fatalf("%s is written %s, and read as %v", want, text, back)
		}
	}
}

// The shortcuts may decline valid JSON, but must never accept what is invalid, or misread it.
func FuzzShortcuts(f *testing.F) {
	for _, text := range []string{`{"a": -1.5e3,"b":"x y"}`, `{"a":01}`, `{"a":1.}`, `{"a":1,}`, `{"a":1}x`, `{"a":`, `[1, null,2.5]`, `[1,]`, `[1 2]`, `[-]`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		members, flat := AppendFlat(nil, text)
		numbers, numeric := jsonscalar.Numbers(text)
		if (flat || numeric) && !json.Valid([]byte(text)) {
			t.Fatalf("accepted %q", text)
		}
		i := 0
		for key, value := range Parse(text).Members() {
			if flat && (members[i].Key != key || members[i].Text != value.Text() || members[i].IsNumber && members[i].Number != value.Number()) {
				t.Errorf("read %+v", members[i])
			}
			i++
		}
		for i, item := range Parse(text).Items() {
			if numeric && item.Exists() && numbers[i] != item.Number() {
				t.Errorf("read %v", numbers)
			}
		}
	})
}
