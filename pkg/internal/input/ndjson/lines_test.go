package ndjson

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// oddValues are what a field of a plain object may hold in place of its usual value.
var oddValues = []string{
	`1`, `-2.50`, `1772359200`, `"a"`, `"b c"`, `"12"`, `"n/a"`, `"2026-03-01"`, `"true"`, `"é"`, `"x\"y"`,
	`"https://u:p@h"`, `null`, `[1.5]`, `{"n":3}`,
}

// randomLine returns a plain object or, now and then, a record.
func randomLine(random *rand.Rand) string {
	mostly := func(usual string) string {
		if random.IntN(8) > 0 {
			return usual
		}
		return oddValues[random.IntN(len(oddValues))]
	}

	switch random.IntN(40) {
	case 0:
		return `{"kind":"stat","metric":"m","values":[1.25,null,3]}` + "\r\n\n"
	case 1:
		return `{"kind":"group","config":{"a":1},"values":{"x":[1.25,null,3]}}` + "\n"
	case 2:
		return `{"source":"a","kind":"problem"}` + "\n"
	}

	x := fmt.Sprint(random.Float64())
	return fmt.Sprintf(`{"name":%s,"time":%s,"x":%s}`+"\n", mostly(`"a"`), mostly(`0.5`), mostly(x))
}

func TestParallelLinesAgreeWithTheGeneralDecoder(t *testing.T) {
	const lineCount = 4000
	endings := []string{"", `{"x":1}`, "{\n\"x\":2}\n", `{"x":`}
	random := rand.New(rand.NewPCG(1, 1))

	for round := range 12 {
		// The padding makes the first chunk end at another place of a line in each round.
		var input strings.Builder
		input.WriteString(strings.Repeat(" ", chunkSize-2000+round*7) + "\n")
		for range lineCount {
			input.WriteString(randomLine(random))
		}
		input.WriteString(endings[round%len(endings)])

		// An empty array on the first line sends all the rest through the general decoder.
		got, gotErr := passThrough(input.String())
		want, wantErr := passThrough("[]" + input.String())
		if got != want || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
			t.Fatalf("round %d: the two ways differ; their errors are %v and %v", round, gotErr, wantErr)
		}
		if count := strings.Count(got, "\n"); count < lineCount {
			t.Fatalf("round %d: only %d records were read: %v", round, count, gotErr)
		}
	}
}

func TestGeneralDecoderTakesOverInTheMiddleOfALongStream(t *testing.T) {
	const line = `{"kind":"problem","source":"a","message":"b"}` + "\n"
	const half = 20_000
	lines := strings.Repeat(line, half)

	got, err := passThrough(lines + strings.Replace(line, ",", ",\n", 1) + lines + "7\n")
	if got != lines+line+lines {
		t.Errorf("got %d lines, want %d", strings.Count(got, "\n"), 2*half+1)
	}
	if place := fmt.Sprintf("in:%d: ", 2*half+3); err == nil || !strings.HasPrefix(err.Error(), place) {
		t.Errorf("got %v, want an error at %s", err, place)
	}
}

func TestLineLongerThanAChunkIsReadWhole(t *testing.T) {
	line := `{"kind":"stat","values":[` + strings.Repeat("1.5,", chunkSize) + "1]}\n"
	if got, err := passThrough(line + line); err != nil || got != line+line {
		t.Errorf("got %d bytes and %v, want %d", len(got), err, 2*len(line))
	}
}
