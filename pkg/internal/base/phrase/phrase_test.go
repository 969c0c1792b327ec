package phrase

import (
	"math"
	"testing"
)

func check(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyOneIsSingular(t *testing.T) {
	check(t, Count(0, "run"), "0 runs")
	check(t, Count(1, "run"), "1 run")
	check(t, Verb(1, "is", "are"), "is")
	check(t, Verb(2, "is", "are"), "are")
}

func TestListNamesUpToItsLimit(t *testing.T) {
	check(t, List(nil, 3), "")
	check(t, List([]string{"a"}, 3), "a")
	check(t, List([]string{"a", "b", "c"}, 3), "a, b and c")
	check(t, List([]string{"a", "b", "c", "d"}, 2), "a, b and 2 more")
}

func TestSentenceHasOneFullStop(t *testing.T) {
	check(t, Sentence("It failed"), "It failed.")
	check(t, Sentence("It failed."), "It failed.")
}

func TestUnknownListsEachKnownNameOnceInOrder(t *testing.T) {
	known := []string{"time", "p100", "p50", "time"}
	const want = `unknown metric "tme" (did you mean time?); known: p50, p100 and time`
	check(t, Unknown("metric", "tme", known).Error(), want)
	check(t, known[0], "time")
	check(t, Unknown("key", "a", nil).Error(), `unknown key "a"; the input has none`)
}

func TestSuggestOffersOnlyNearNames(t *testing.T) {
	choices := []string{"latency", "md", "latent"}
	check(t, Suggest("latnecy", choices), " (did you mean latency?)")
	check(t, Suggest("laten", choices), " (did you mean latent?)")
	check(t, Suggest("lxxxncy", choices), "")
	check(t, Suggest("xy", choices), "")
}

func TestNumberHasThreeSignificantDigits(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 1: "1.00", -12.345: "-12.3", 99.97: "100", 1000: "1000", 123456.7: "123457",
		0.001: "0.00100", 0.00001234: "1.23e-05", 2e12: "2e+12", math.NaN(): "NaN",
	} {
		check(t, Number(x), want)
	}
	check(t, Digits(3.14159, 5), "3.1416")
}

func TestPercentHasFewerDecimalsFromTen(t *testing.T) {
	check(t, Percent(0.004), "0.00%")
	check(t, Percent(9.99), "9.99%")
	check(t, Percent(9.996), "10.0%")
	check(t, Signed(250), "+250%")
	check(t, Signed(-1.5), "-1.50%")
	check(t, Signed(0), "0.00%")
}

func TestShortenKeepsBothEnds(t *testing.T) {
	for limit, want := range map[int]string{7: "äbcdefg", 6: "äbc…fg", 5: "äb…fg", 2: "ä…", 1: "…", 0: "…"} {
		check(t, Shorten("äbcdefg", limit), want)
	}
}

func TestOneLineReplacesWhatWouldDisturbTheLayout(t *testing.T) {
	check(t, OneLine("a\tb\r\nc\u2028µ"), "a b  c µ")
	check(t, OneLine("\x1b[1m\u202e\uffff"), "\ufffd[1m\ufffd\ufffd")
}

func TestShellWordQuotesOnlyWhereNeeded(t *testing.T) {
	check(t, ShellWord("dir/a-1.json"), "dir/a-1.json")
	check(t, ShellWord(""), "''")
	check(t, ShellWord("a $b c"), "'a $b c'")
	check(t, ShellWord("it's"), `'it'\''s'`)
}
