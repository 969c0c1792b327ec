package limit

import (
	"strconv"
	"strings"
	"testing"

	"bx/pkg/record"
)

func parsed(t *testing.T, text string) record.Limit {
	t.Helper()
	l, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return l
}

func timeOf(mean float64, unit string) *record.Stat {
	return &record.Stat{Metric: "time", Unit: unit, Mean: &mean}
}

// verdict is "true", "false" or "open".
func verdict(l record.Limit) string {
	if l.Met == nil {
		return "open"
	}
	return strconv.FormatBool(*l.Met)
}

func TestALimitIsAMetricAComparisonAndAnAmount(t *testing.T) {
	want := record.Limit{Metric: "rate (in)", Comparison: ">=", Value: 1500, Unit: "MB/s"}
	if got := parsed(t, " rate (in) >= 1.5e3 MB/s"); got != want {
		t.Errorf("got %+v", got)
	}

	wrong := []string{"", "time", "<5", "time<", "time=5", "time=<5", "time<1,5s", "1<time<5", "time<1e999"}
	for _, text := range wrong {
		if l, err := Parse(text); err == nil {
			t.Errorf("%q was read as %+v", text, l)
		}
	}
}

func TestAMeanIsHeldToALimitInAnyUnit(t *testing.T) {
	tests := []struct {
		limit string
		stat  *record.Stat
		want  string
	}{
		{limit: "time<1s", stat: timeOf(999, "ms"), want: "true"},
		{limit: "time<1.1s", stat: timeOf(1100, "ms"), want: "false"},
		{limit: "time<=1.1s", stat: timeOf(1100, "ms"), want: "true"},
		{limit: "time>=1.1s", stat: timeOf(1100, "ms"), want: "true"},
		{limit: "time>2", stat: timeOf(2, "ms"), want: "false"},
		{limit: "time<1us", stat: timeOf(1200, "ns/op"), want: "false"},
		{limit: "time<2 seconds", stat: timeOf(1200, "ms"), want: "true"},
		{limit: "size<1", stat: timeOf(0, "ms"), want: "open"},
	}

	for _, test := range tests {
		got := Check(parsed(t, test.limit), []*record.Stat{test.stat}, false)
		if verdict(got) != test.want {
			t.Errorf("%s: %s (%s), want %s", test.limit, verdict(got), got.Reason, test.want)
		}
	}
}

func TestABrokenLimitShowsTheDigitsThatBreakIt(t *testing.T) {
	got := Check(parsed(t, "time<1s"), []*record.Stat{timeOf(1000.2, "ms")}, false)
	if got.Reason != "time is 1.0002 s" {
		t.Errorf("got %q", got.Reason)
	}
}

func TestCertainNeedsTheWholeIntervalOnOneSide(t *testing.T) {
	stat := timeOf(100, "ms")
	if got := Check(parsed(t, "time<200"), []*record.Stat{stat}, true); got.Met != nil {
		t.Errorf("one run gives %s", verdict(got))
	}

	stat.MeanCI = &record.Interval{Low: 90, High: 110}
	verdicts := map[string]string{"time<120": "true", "time<105": "open", "time<95": "open", "time<80": "false"}
	for text, want := range verdicts {
		if got := Check(parsed(t, text), []*record.Stat{stat}, true); verdict(got) != want {
			t.Errorf("%s: %s, want %s", text, verdict(got), want)
		}
	}
}

func TestAMeanOverMixedRunsCannotHideOneThatIsPastTheLimit(t *testing.T) {
	stat := timeOf(100, "ms")
	stat.Values = []float64{10, 190}
	stat.Flags = []record.Flag{{Type: record.FlagMixed}}

	for text, want := range map[string]string{"time<150": "open", "time<200": "true"} {
		if got := Check(parsed(t, text), []*record.Stat{stat}, false); verdict(got) != want {
			t.Errorf("%s: %s, want %s", text, verdict(got), want)
		}
	}
}

func TestALimitMustMeanOneAmount(t *testing.T) {
	tests := []struct {
		limit string
		stats []*record.Stat
		want  string
	}{
		{limit: "time<5MB", stats: []*record.Stat{timeOf(1, "ms")}, want: "cannot be converted"},
		{limit: "time<5ms", stats: []*record.Stat{timeOf(1, "")}, want: "give the number alone"},
		{limit: "time<5", stats: []*record.Stat{timeOf(1, "ms"), timeOf(1, "s")}, want: "several units"},
	}

	for _, test := range tests {
		_, err := Resolve(List{parsed(t, test.limit)}, test.stats)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got the error %v, want %s", test.limit, err, test.want)
		}
	}
}
