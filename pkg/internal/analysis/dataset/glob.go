package dataset

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/match"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
)

// Patterns is a list of globs, in which * stands for any text and ? for any one
// character. Nothing else is special. Unlike in a shell, * also matches "/",
// which metric names may hold.
//
// It remembers the names that it was asked about, to answer quickly when asked
// again, and to suggest them when a pattern matches nothing.
type Patterns struct {
	globs   []glob
	answers map[string]bool
}

// NewPatterns prepares patterns for matching.
func NewPatterns(patterns []string) *Patterns {
	return &Patterns{globs: lists.Map(patterns, newGlob), answers: map[string]bool{}}
}

// Matches reports whether some pattern matches the name.
func (p *Patterns) Matches(name string) bool {
	answer, known := p.answers[name]
	if !known {
		answer = slices.ContainsFunc(p.globs, func(g glob) bool { return g.matches(name) })
		p.answers[name] = answer
	}
	return answer
}

// Selects is like Matches, except that an empty list of patterns selects everything.
func (p *Patterns) Selects(name string) bool {
	return len(p.globs) == 0 || p.Matches(name)
}

// Unused returns an error for the first pattern that matched none of the names
// asked about. The error calls those names by the noun what.
func (p *Patterns) Unused(what string) error {
	names := slices.Collect(maps.Keys(p.answers))
	if len(names) == 0 {
		return nil
	}

	for _, g := range p.globs {
		if !slices.ContainsFunc(names, g.matches) {
			return phrase.Unknown(what, g.pattern, names)
		}
	}
	return nil
}

// A glob is one pattern.
type glob struct {
	// pattern is what the user wrote.
	pattern string
	// pieces is the pattern in the library's syntax, cut before each star: "a*b*c"
	// is "a", "*b" and "*c". Given many stars at once, the library takes
	// exponential time, so it is given one at a time.
	pieces []string
}

func newGlob(pattern string) glob {
	valid := strings.ToValidUTF8(pattern, "\ufffd")
	// The library takes a backslash as an escape, and bx takes it as text.
	escaped := strings.ReplaceAll(valid, `\`, `\\`)

	pieces := strings.Split(escaped, "*")
	for i := 1; i < len(pieces); i++ {
		pieces[i] = "*" + pieces[i]
	}
	return glob{pattern: pattern, pieces: pieces}
}

// matches lets each piece take as little of the name as it can, and the last
// piece the rest. Taking more never helps, since the next piece starts with a star.
func (g glob) matches(name string) bool {
	last := len(g.pieces) - 1
	for _, piece := range g.pieces[:last] {
		rest, found := cutShortestMatch(name, piece)
		if !found {
			return false
		}
		name = rest
	}
	return match.Match(name, g.pieces[last])
}

// cutShortestMatch returns what follows the shortest start of the name that matches the piece.
func cutShortestMatch(name, piece string) (rest string, found bool) {
	for end := range name {
		if match.Match(name[:end], piece) {
			return name[end:], true
		}
	}
	return "", match.Match(name, piece)
}
