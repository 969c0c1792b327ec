package powersched

import (
	"errors"
	"testing"
)

// twoEpisodes returns a log that says €100 and €250 of savings, with more fields in each line.
func twoEpisodes(first, second string) string {
	return episodeLine(1, "Savings=€100/€0, "+first) + episodeLine(2, "Savings=€250/€0, "+second)
}

func TestTheLogShowsWhetherItsFiguresAreRunningTotals(t *testing.T) {
	// These are the second episode's own savings, in either case.
	const (
		ifRunning = 150
		ifOwn     = 250
	)

	tests := []struct {
		name string
		text string
		want float64
	}{
		{name: "total is the last", text: twoEpisodes("", "") + "Total Savings: €250\n", want: ifRunning},
		{name: "total is the sum", text: twoEpisodes("", "") + "Total Savings: €351\n", want: ifOwn},
		{
			name: "the total outweighs the jobs",
			text: twoEpisodes("Jobs=5/100", "Jobs=5/100") + "Total Savings: €250\n",
			want: ifRunning,
		},
		{
			name: "early generation",
			text: "Episode 1: Cost=€9, Savings=€100/€0\nEpisode 2: Cost=€9, Savings=€250/€0\n",
			want: ifOwn,
		},
		{name: "late generation", text: twoEpisodes("Lost=0", "Lost=0"), want: ifOwn},
		{name: "cost is the product", text: twoEpisodes("", "Power=9.0, MeanPrice=100.30"), want: ifOwn},
		{name: "cost is twice the product", text: twoEpisodes("", "Power=4.5, MeanPrice=100.00"), want: ifRunning},
		{name: "jobs double", text: twoEpisodes("Jobs=5/100", "Jobs=5/205"), want: ifRunning},
		{name: "jobs stay level", text: twoEpisodes("Jobs=5/100", "Jobs=5/105"), want: ifOwn},
		{name: "jobs fall", text: twoEpisodes("Jobs=5/100", "Jobs=5/20"), want: ifOwn},
	}
	for _, test := range tests {
		found := testLog{text: test.text}.read(t)
		wantList(t, test.name, found.values("savings"), 100, test.want)
	}
}

func TestAScopeIsNotGuessedWithoutEvidence(t *testing.T) {
	texts := []string{
		twoEpisodes("", ""),
		twoEpisodes("Jobs=5/100", "Jobs=5/140"),
		episodeLine(5, "Savings=€100/€0, Jobs=5/100"),
	}
	for _, text := range texts {
		found, err := testLog{text: text}.tryRead(t)
		if !errors.Is(err, errUndecided) {
			t.Errorf("%sgives %v and %v", text, found.values("savings"), err)
		}
	}
}
