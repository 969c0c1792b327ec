package chart

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
)

// wordBreaks are the characters between the words of a name.
const wordBreaks = " ,/_-.:="

// fitApart is like fit for names that are shown together. Where cutting out
// the middle would make two of them alike, it shortens what they share instead.
func (t typesetter) fitApart(names []string, s style, room float64) []string {
	fitted := lists.Map(names, func(name string) string { return t.fit(name, s, room) })

	for _, alike := range lists.Partition(lists.Indexes(names), func(i int) string { return fitted[i] }) {
		whole := lists.Distinct(lists.Map(alike, func(i int) string { return names[i] }))
		if len(whole) < 2 {
			continue
		}

		start, end := sharedEnds(whole)
		for _, i := range alike {
			own := names[i][len(start) : len(names[i])-len(end)]
			fitted[i] = t.fitAround(start, own, end, s, room)
		}
	}
	return fitted
}

// fitAround gives most of the room to the middle of a name, and the rest to its start and end.
func (t typesetter) fitAround(start, middle, end string, s style, room float64) string {
	const middleShare = 0.7

	middle = t.fit(middle, s, middleShare*room)
	left := room - t.textWidth(middle, s)
	end = t.fit(end, s, left/2)
	start = t.fit(start, s, left-t.textWidth(end, s))
	return start + middle + end
}

// sharedEnds returns the whole words with which all the names start, and those with which the rest of them end.
func sharedEnds(names []string) (start, end string) {
	start = settings.CommonPrefix(names)
	start = start[:strings.LastIndexAny(start, wordBreaks)+1]

	rest := lists.Map(names, func(name string) string { return name[len(start):] })
	for i, r := range rest[0] {
		lacksEnd := func(name string) bool { return !strings.HasSuffix(name, rest[0][i:]) }
		if strings.ContainsRune(wordBreaks, r) && !slices.ContainsFunc(rest, lacksEnd) {
			return start, rest[0][i:]
		}
	}
	return start, ""
}
