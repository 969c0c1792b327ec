package cli

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"bx/pkg/record"
)

// giveFlag calls a command whose only flag is --x, and gives it each of the texts.
func giveFlag(flag Flag, texts ...string) ending {
	var args []string
	for _, text := range texts {
		args = append(args, "--x", text)
	}

	command := toolThat(func(*Context) error { return nil })
	command.Flags = []Flag{flag}
	return callMain(command, "", args...)
}

// checkFlagValues checks that a kind of flag gives the value for each accepted text, and refuses the others.
func checkFlagValues[T any](t *testing.T, newFlag func(*T) Flag, accepted map[string]T, refused ...string) {
	t.Helper()
	for text, want := range accepted {
		var got T
		end := giveFlag(newFlag(&got), text)
		if end.code != 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %v, want %v; %s", text, got, want, end.stderr)
		}
	}

	for _, text := range refused {
		end := giveFlag(newFlag(new(T)), text)
		if end.code != ExitUnusable || !strings.HasPrefix(end.stderr, `tool: invalid value "`+text+`" for --x: `) {
			t.Errorf("%q was not refused: %#v", text, end)
		}
	}
}

func TestStringRefusesEmptyText(t *testing.T) {
	newFlag := func(into *string) Flag { return String(into, "x", "") }
	checkFlagValues(t, newFlag, map[string]string{"a, b": "a, b"}, "")
}

func TestChoiceTakesOnlyItsWords(t *testing.T) {
	newFlag := func(into *string) Flag { return Choice(into, "x", "", "poly", "usl") }
	checkFlagValues(t, newFlag, map[string]string{"usl": "usl"}, "USL", "")
}

func TestListSplitsAtCommas(t *testing.T) {
	newFlag := func(into *[]string) Flag { return List(into, "x", "") }
	checkFlagValues(t, newFlag, map[string][]string{"a, b,c": {"a", "b", "c"}}, "a,,b", "")
}

func TestEachKeepsEveryUseOnce(t *testing.T) {
	var got []string
	giveFlag(Each(&got, "x,y", ""), "a{1,3}", "b").mustBe(t, ending{})

	if want := []string{"a{1,3}", "b"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSettingsInferTheirTypes(t *testing.T) {
	var threads, query record.Fields
	threads.Set("threads", record.Number(8))
	query.Set("query", record.Text("a=b"))

	newFlag := func(into *record.Fields) Flag { return Settings(into, "x", "") }
	accepted := map[string]record.Fields{"threads=8": threads, "query=a=b": query}
	checkFlagValues(t, newFlag, accepted, "threads", "threads=", "=8")
}

func TestIntIsDecimalAndInRange(t *testing.T) {
	newFlag := func(into *int) Flag { return Int(into, "x", "", 1, 16) }
	checkFlagValues(t, newFlag, map[string]int{"1": 1, "010": 10, "16": 16}, "0", "17", "1.5", "many")
}

func TestOnlyPercentTakesAPercentSign(t *testing.T) {
	// The usage has no say in what a flag accepts.
	float := func(into *float64) Flag { return Float(into, "x", "within `PCT` percent", 0, 10) }
	checkFlagValues(t, float, map[string]float64{"2.5": 2.5, "1e1": 10}, "5%", "-1", "11", "NaN")

	percent := func(into *float64) Flag { return Percent(into, "x", "within `N`", 0, 10) }
	checkFlagValues(t, percent, map[string]float64{"2.5": 2.5, "5%": 5}, "%", "11%")
}

func TestABareDurationIsInSeconds(t *testing.T) {
	newFlag := func(into *time.Duration) Flag { return Duration(into, "x", "") }
	accepted := map[string]time.Duration{"1.5": 1500 * time.Millisecond, "2m": 2 * time.Minute}
	checkFlagValues(t, newFlag, accepted, "-1", "soon")
}

func TestSizeKnowsDecimalAndBinaryUnits(t *testing.T) {
	newFlag := func(into *int64) Flag { return Size(into, "x", "") }
	accepted := map[string]int64{"4096": 4096, "2k": 2048, "2M": 2 << 20, "2MB": 2_000_000, "1.5GiB": 3 << 29}
	checkFlagValues(t, newFlag, accepted, "1023", "2BB", "MiB", "9999999TiB")
}

func TestSpanLeavesOutEndsThatAreNoLimit(t *testing.T) {
	tests := map[string][2]float64{
		"from 0.5 to 2":    {0.5, 2},
		"of at least 1":    {1, NoLimit},
		"of ordinary size": {-NoLimit, NoLimit},
	}
	for want, ends := range tests {
		if got := Span(ends[0], ends[1]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheValueBeforehandIsTheDefault(t *testing.T) {
	tests := map[string]Flag{
		"help (default 3)":      Int(new(3), "x", "help", 1, 9),
		"help (default 0.25)":   Float(new(0.25), "x", "help", 0, 1),
		"help (default poly)":   String(new("poly"), "x", "help"),
		"help (default 512MiB)": Size(new(int64(512<<20)), "x", "help"),
		"help (default 2GiB)":   Size(new(int64(2<<30)), "x", "help"),
		"help":                  Int(new(0), "x", "help", 1, 9),
	}
	for want, flag := range tests {
		if _, got := describe(flag); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
