package ndjson

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

func rewritten(t *testing.T, input string) string {
	t.Helper()
	var out []byte
	err := Read(source.Pipe("in", strings.NewReader(input), source.DefaultLimits()), nil, func(item Item) (err error) {
		out, err = record.Append(out, item.Record)
		return err
	})
	return fmt.Sprint(string(out), err)
}

// An empty array on the first line sends all the rest through the general
// decoder, and a space before each colon hides a record's values from their shortcut.
func TestShortcutsAgreeWithTheGeneralDecoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := []string{`1`, `-2.50`, `1772359200`, `"a"`, `"b c"`, `"12"`, `"n/a"`, `"2026-03-01"`, `"true"`, `"é"`, `"x\"y"`, `"https://u:p@h"`, `null`, `[1.5]`, `{"n":3}`}
	for round := range 12 {
		var input strings.Builder
		// The padding moves every line across the end of a chunk in turn.
		input.WriteString(strings.Repeat(" ", chunkSize-2000+round*7) + "\n")
		for range 4000 {
			value := func(usual string) string {
				if random.IntN(8) > 0 {
					return usual
				}
				return values[random.IntN(len(values))]
			}
			switch numbers := strings.Repeat("1.25,null,", 30) + "3"; random.IntN(40) {
			case 0:
				fmt.Fprintf(&input, `{"kind":"stat","metric":"m","values":[%s]}`+"\r\n\n", numbers)
			case 1:
				fmt.Fprintf(&input, `{"kind":"group","config":{"a":1,"values":2},"values":{"x":[%s],%s:[]}}`+"\n", numbers, values[3+random.IntN(9)])
			case 2:
				fmt.Fprintf(&input, `{"kind":"group","values":{"x":[%s],%s:[]}}`+"\n", numbers, values[3+random.IntN(9)])
			default:
				fmt.Fprintf(&input, `{"name":%s,"time":%s,"x":%s}`+"\n", value(`"a"`), value(`0.5`), value(fmt.Sprint(random.Float64())))
			}
		}
		input.WriteString([]string{"", `{"x":1}`, "{\n\"x\":2}\n", `{"x":`}[round%4])
		plain := "[]" + strings.ReplaceAll(input.String(), `"values":`, `"values" :`)
		if got, want := rewritten(t, input.String()), rewritten(t, plain); got != want || len(got) < 100000 {
			t.Fatalf("round %d: the two ways differ; they end %q and %q", round, got[max(0, len(got)-200):], want[max(0, len(want)-200):])
		}
	}
}
