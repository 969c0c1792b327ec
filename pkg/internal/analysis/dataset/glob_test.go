package dataset

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyStarAndQuestionMarkAreSpecial(t *testing.T) {
	tests := []struct {
		pattern, name string
		want          bool
	}{
		{pattern: "ttft_*", name: "ttft_p95", want: true},
		{pattern: "ttft", name: "ttft_p95"},
		{pattern: "*op", name: "ns/op", want: true},
		{pattern: "?s", name: "µs", want: true},
		{pattern: "?s", name: "s"},
		{pattern: "[ab]", name: "a"},
		{pattern: "[ab]", name: "[ab]", want: true},
		{pattern: `C:\*`, name: `C:\runs`, want: true},
		{pattern: `*\`, name: `runs\`, want: true},
		{pattern: `\a`, name: "a"},
		{pattern: "", name: "", want: true},
	}
	for _, test := range tests {
		got := NewPatterns([]string{test.pattern}).Matches(test.name)
		if got != test.want {
			t.Errorf("%q on %q gives %v", test.pattern, test.name, got)
		}
	}
}

func TestGlobsAgreeWithRegularExpressions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(pieces ...string) string {
		var out strings.Builder
		for range random.IntN(7) {
			out.WriteString(pieces[random.IntN(len(pieces))])
		}
		return out.String()
	}
	wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".")

	for range 2000 {
		pattern := text("a", "é", `\`, "*", "*", "?")
		reference := regexp.MustCompile("(?s)^" + wildcards.Replace(regexp.QuoteMeta(pattern)) + "$")
		for range 20 {
			name := text("a", "a", "é", `\`, "*", "\n", "\xff")
			if newGlob(pattern).matches(name) != reference.MatchString(name) {
				t.Fatalf("%q on %q should give %v", pattern, name, reference.MatchString(name))
			}
		}
	}
}

// A matcher that backtracks over every star would never finish this.
func TestManyStarsAreAnswered(t *testing.T) {
	patterns := NewPatterns([]string{strings.Repeat("*a", 50) + "*b*"})
	name := strings.Repeat("a", 200)

	if patterns.Matches(name) || !patterns.Matches(name+"b") {
		t.Error("the name should match only with its b")
	}
}

func TestNoPatternsSelectEverythingAndMatchNothing(t *testing.T) {
	none := NewPatterns(nil)
	if !none.Selects("time") || none.Matches("time") {
		t.Error("time should be selected, and not matched")
	}
}

func TestAPatternThatMatchedNothingIsNamed(t *testing.T) {
	patterns := NewPatterns([]string{"t*", "sise"})
	if err := patterns.Unused("metric"); err != nil {
		t.Errorf("before any name was asked about: %v", err)
	}

	patterns.Matches("time")
	patterns.Matches("size")
	err := patterns.Unused("metric")
	const want = `unknown metric "sise" (did you mean size?); known: size and time`
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
