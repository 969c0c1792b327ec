package loadtest

import (
	"fmt"
	"strings"
	"testing"
)

// vegetaAttack writes five seconds of requests from the given second. Each of the workers sends at the rate.
// The targets take turns, and those with "bad" in them fail.
func vegetaAttack(from, rate, workers int, targets ...string) string {
	const nanos = 1_000_000_000

	var text strings.Builder
	for seq := range 5 * rate {
		method, url, _ := strings.Cut(targets[seq%len(targets)], " ")
		status := 200
		if strings.Contains(url, "bad") {
			status = 500
		}

		for worker := range int64(workers) {
			at := int64(testEpoch+from)*nanos + int64(seq)*nanos/int64(rate) + worker*1000
			fmt.Fprintf(&text, "%d,%d,1000000,0,0,,,,%d,%s,%s,\n", at, status, seq, method, url)
		}
	}
	return text.String()
}

func TestVegetaAttacksWithoutNamesPartWhereTheirNumbersStartAgain(t *testing.T) {
	const target = "GET http://a/"
	for workers, want := range map[int][]string{
		1: {"10 Completed", "20 Completed", "20 Completed"},
		3: {"30 Completed", "60 Completed", "60 Completed"},
	} {
		text := vegetaAttack(0, 10, workers, target) + vegetaAttack(5, 20, workers, target) +
			vegetaAttack(900, 20, workers, target)

		read(t, Options{}, text).wantSteps(t, want...)
		_, live := follow(t, Options{}, text)
		live.wantSteps(t, want...)
	}
}

func TestVegetaNamesTheTargetsThatFailAndLetsThemBeChosen(t *testing.T) {
	text := vegetaAttack(0, 20, 1,
		"GET http://a/good", "POST http://a/good", "GET http://a/bad?id=1", "GET http://u:pw@a/bad2?id=2")

	got := read(t, Options{}, text)
	got.wantSteps(t, "20 StabilityNotAchieved")
	failing := got.runs[0].Step.Failing
	if !strings.Contains(failing, "http://a/bad (25 of 25)") || strings.Contains(failing, "pw") {
		t.Errorf("the failing targets are %q", failing)
	}

	for name, want := range map[string]string{
		"http://a/good": "50", "GET http://a/good": "25", "POST http://a/good": "25",
		"http://a/bad": "25", "request": "100",
	} {
		chosen := read(t, Options{Operations: []string{name}}, text)
		if chosen.err != nil {
			t.Fatal(chosen.err)
		}
		wantText(t, chosen.runs[0].Meta.Get("operations").String(), want)
	}
}

func TestVegetaReportsADamagedFirstRowButNotATitle(t *testing.T) {
	text := sample(t, "vegeta.csv")
	read(t, Options{}, "Run 7,,,\n"+text).wantProblems(t)

	damaged := strings.Replace(text, "1772359200000000000", "n/a", 1)
	read(t, Options{}, damaged).wantProblems(t, `in:1: timestamp is "n/a", not a time`)
}
