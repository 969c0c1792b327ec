package micro

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// Some tools write a parameter's value into a benchmark's name, so that a sweep has
// another name at each point. This file recovers the pattern that those names share.

// maxPatterns bounds the patterns that are tried for one name.
const maxPatterns = 256

// A filledName is a name, with the parameters that may have been written into it.
type filledName struct {
	// fixed is the start of the name, which holds no parameter, and text is the rest.
	fixed string
	text  string
	// values holds each parameter as the tool would spell it.
	values record.Map[string]
}

// A pattern is a name with "{key}" in some of the places that hold a parameter's value.
type pattern struct {
	text string
	// keys has the key of each such place.
	keys []string
	// fit is higher the more of those places are whole words, and the fewer are parts of one.
	fit int
}

// namePatterns returns the pattern of each name, or "" for a name that holds no parameter.
//
// In "gzip -1 part1" either 1 may be the level. The pattern that the most names
// share wins, so "gzip -9 part1" decides it.
func namePatterns(names []filledName) []string {
	candidates := lists.Map(names, filledName.patterns)

	sharedBy := map[string]int{}
	for _, patterns := range candidates {
		for _, p := range patterns {
			sharedBy[p.text]++
		}
	}

	compare := func(a, b pattern) int {
		return cmp.Or(
			cmp.Compare(sharedBy[a.text], sharedBy[b.text]),
			cmp.Compare(len(lists.Distinct(a.keys)), len(lists.Distinct(b.keys))),
			cmp.Compare(a.fit, b.fit),
		)
	}
	return lists.Map(candidates, func(patterns []pattern) string {
		best := slices.MaxFunc(patterns, compare)
		if len(best.keys) == 0 {
			return ""
		}
		return best.text
	})
}

// patterns returns the patterns that give the name. There is at least one.
func (n filledName) patterns() []pattern {
	// reaching[i] holds the patterns that give text[:i].
	reaching := make([][]pattern, len(n.text)+1)
	reaching[0] = []pattern{{text: n.fixed}}

	for start := range len(n.text) {
		// On a long name with many matches, those that fit worst are given up.
		slices.SortStableFunc(reaching[start], func(a, b pattern) int { return cmp.Compare(b.fit, a.fit) })
		patterns := reaching[start][:min(len(reaching[start]), maxPatterns)]
		reaching[start] = nil

		for _, value := range n.values {
			if value.Value == "" || !strings.HasPrefix(n.text[start:], value.Value) {
				continue
			}
			end := start + len(value.Value)
			for _, p := range patterns {
				reaching[end] = append(reaching[end], p.withKey(value.Key, n.fitAt(start, end)))
			}
		}

		for _, p := range patterns {
			p.text += n.text[start : start+1]
			reaching[start+1] = append(reaching[start+1], p)
		}
	}
	return reaching[len(n.text)]
}

func (p pattern) withKey(key string, fit int) pattern {
	return pattern{
		text: p.text + "{" + key + "}",
		keys: append(slices.Clone(p.keys), key),
		fit:  p.fit + fit,
	}
}

// fitAt gives 1 if text[start:end] is a whole word, and -1 if it is part of one.
func (n filledName) fitAt(start, end int) int {
	if n.isInWord(start-1) || n.isInWord(end) {
		return -1
	}
	return 1
}

func (n filledName) isInWord(i int) bool {
	if i < 0 || i >= len(n.text) {
		return false
	}
	char := rune(n.text[i])
	return unicode.IsLetter(char) || unicode.IsDigit(char)
}
