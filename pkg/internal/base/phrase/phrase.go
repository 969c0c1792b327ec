// Package phrase words counts, lists and numbers for people.
//
// It takes plain values and gives the text for a message or a report, so that
// every command says the same thing in the same way. This file has the words,
// number.go the numbers, and text.go makes users' own text fit to be shown.
package phrase

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xrash/smetrics"

	"bx/pkg/internal/base/natural"
)

const (
	// maxKnownNames is how many names the error for an unknown one lists.
	maxKnownNames = 60
	// maxTypos is how many characters of a name may be wrong for a suggestion to be made.
	maxTypos = 2
)

// Count gives "1 run" or "3 runs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Verb picks the form that goes with a count.
func Verb(n int, singular, plural string) string {
	if n == 1 {
		return singular
	}
	return plural
}

// List gives "a, b and c", or "a, b and 3 more" if there are more than limit items.
func List(items []string, limit int) string {
	if len(items) > limit {
		named := strings.Join(items[:limit], ", ")
		return fmt.Sprintf("%s and %d more", named, len(items)-limit)
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}

	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Sentence makes a message end with a full stop.
func Sentence(message string) string { return strings.TrimSuffix(message, ".") + "." }

// Unknown is the error for a name that is not among the known ones. what says
// what kind of thing was named, such as "metric".
func Unknown(what, name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %q; the input has none", what, name)
	}

	known = slices.SortedFunc(slices.Values(known), natural.Compare)
	known = slices.Compact(known)
	return fmt.Errorf("unknown %s %q%s; known: %s", what, name, Suggest(name, known), List(known, maxKnownNames))
}

// Suggest returns " (did you mean X?)" for the first of the choices that are
// nearest to name, or "" if none is near.
func Suggest(name string, choices []string) string {
	// Half of a short name must be right, or anything would be near it.
	allowedTypos := min(maxTypos, len(name)/2)

	best := ""
	bestTypos := allowedTypos + 1
	for _, choice := range choices {
		if typos := editDistance(name, choice); typos < bestTypos {
			best = choice
			bestTypos = typos
		}
	}

	if best == "" {
		return ""
	}
	return " (did you mean " + best + "?)"
}

// editDistance counts the insertions, deletions and replacements that turn a into b.
func editDistance(a, b string) int {
	const cost = 1
	return smetrics.WagnerFischer(a, b, cost, cost, cost)
}
