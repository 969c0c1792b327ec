package group

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

func grouperOf(t *testing.T, options Options, members ...string) *Grouper {
	t.Helper()
	grouper := New(options)
	for _, run := range runsOf(t, members...) {
		grouper.Add(run)
	}
	return grouper
}

func grouperOfSaved[R record.Record](options Options, saved []R) *Grouper {
	grouper := New(options)
	for _, rec := range saved {
		grouper.AddSaved(rec)
	}
	return grouper
}

func finished(t *testing.T, grouper *Grouper) []*record.Group {
	t.Helper()
	groups, err := grouper.Groups()
	if err != nil {
		t.Fatal(err)
	}
	return groups
}

func encoded(t *testing.T, groups []*record.Group) []string {
	t.Helper()
	return lists.Map(groups, func(group *record.Group) string {
		line, err := record.Append(nil, group)
		if err != nil {
			t.Fatal(err)
		}
		return string(line)
	})
}

// sampleTree has settings in names, in the meta and in lengths, with a circumstance and repeats.
func sampleTree() []string {
	var runs []string
	for i := range 24 {
		dir := []string{"old", "new"}[i%2]
		file := fmt.Sprintf("tp%d_run%d.json", 2<<(i/2%2), i)
		runs = append(runs, fmt.Sprintf(`"format":"f","run":"r%d","source":"%s/%s","time":"2026-03-01T10:%02d:00Z",`+
			`"meta":{"dir":%q,"file":%q,"host":"h%d","cache":%d,"tokens":%d},`+
			`"roles":{"cache":"setting","tokens":"length"},"metrics":{"t":%d},"repeats":{"t":[%d,%d]}`,
			i, dir, file, 59-i, dir, file, i%5, i/4%2, 500+8*i/6, 10+i, 9+i, 11+i))
	}
	return runs
}

func TestShardsGiveWhatTheirRunsGive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	runs := sampleTree()
	want := encoded(t, groupsOf(t, Options{}, runs...))

	for size := 1; size <= len(runs)/2; size++ {
		random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
		var groups []*record.Group
		for shard := range slices.Chunk(runs, size) {
			groups = append(groups, groupsOf(t, Options{}, shard...)...)
		}
		wantEqual(t, "merged groups", encoded(t, finished(t, grouperOfSaved(Options{}, groups))), want)
	}
}

func TestStatsOfShardsMerge(t *testing.T) {
	stats := slices.Concat(
		cv.Split(onlyGroup(t, Options{}, `"run":"x","source":"2","metrics":{"t":2,"u":5},"units":{"t":"s"}`)),
		cv.Split(onlyGroup(t, Options{}, `"run":"y","source":"1","metrics":{"t":1000},"units":{"t":"ms"}`)),
	)
	wantOutlines(t, finished(t, grouperOfSaved(Options{}, stats)), `all runs {"t":[1,2],"u":[null,5]}`)
}

func TestGroupGivenTwiceCountsOnce(t *testing.T) {
	group := onlyGroup(t, Options{}, withSettings("", "")...)
	merged := finished(t, grouperOfSaved(Options{}, []*record.Group{group, group}))
	wantOutlines(t, merged, `all runs {"t":[1,2]}`)
	wantEqual(t, "flag", merged[0].Flags[0].Type, record.FlagDuplicate)
}

func TestGroupsOfOneStreamAreLeftAsTheyAre(t *testing.T) {
	groups := groupsOf(t, Options{}, sampleTree()...)
	grouper := grouperOfSaved(Options{}, groups)
	wantEqual(t, "new groups", len(finished(t, grouper)), 0)
	wantEqual(t, "untouched groups", len(grouper.Untouched()), len(groups))
}

func TestOptionsActOnSavedGroups(t *testing.T) {
	// A group of several runs holds only the means of their repeats.
	runs := lists.Map(sampleTree(), func(run string) string { return run[:strings.Index(run, `,"repeats"`)] })
	for _, options := range []Options{
		{Also: []string{"host"}},
		{By: []string{"tp"}},
		{Ignore: []string{"host", "cache"}},
		{Ignore: []string{"dir", "file"}},
		{Split: true},
	} {
		got := finished(t, grouperOfSaved(options, groupsOf(t, Options{}, runs...)))
		wantOutlines(t, got, lists.Map(groupsOf(t, options, runs...), outline)...)
	}
}

func TestWhatShardsIgnoredStaysIgnored(t *testing.T) {
	options := Options{Ignore: []string{"dir", "file"}}
	runs := inFiles("tp2", "tp4")
	shards := []*record.Group{onlyGroup(t, options, runs[0]), onlyGroup(t, options, runs[1])}
	wantOutlines(t, finished(t, grouperOfSaved(Options{}, shards)), `all runs {"t":[1,2]}`)
}
