package dataset

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/words"
)

// idleWords may be left out of a metric's name without making it another metric.
var idleWords = words.NewSet("token s sec seconds ms us ns")

// usualWords gives the word that bx uses for a statistic that has several.
var usualWords = map[string]string{"avg": "mean", "average": "mean", "p50": "median"}

// FindMetric returns the one of the metrics that a user's name stands for, or "" if there is none.
// It is an error if the name may stand for several.
func FindMetric(name string, metrics []string) (string, error) {
	if slices.Contains(metrics, name) {
		return name, nil
	}

	found := lists.Filter(metrics, func(metric string) bool { return StandsFor(name, metric) })
	switch len(found) {
	case 0:
		return "", nil
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("%s may stand for %s; name one of them in full", name, phrase.List(found, len(found)))
}

// UnknownMetric is the error for a name that [FindMetric] does not find.
func UnknownMetric(name string, metrics []string) error {
	return fmt.Errorf("%w; `bx-scan --all` reads more, such as medians", phrase.Unknown("metric", name, metrics))
}

// StandsFor reports whether a name has the words of a metric, in any order, as "ttft_median" has those of
// "results.median_ttft_ms". It may lack the path before a dot, and a unit. It may lack no word that
// tells quantities apart, so "throughput" does not stand for "peak_throughput".
func StandsFor(name, metric string) bool {
	given := wordsOfMetric(name)
	parts := strings.Split(metric, ".")

	for start := range parts {
		own := wordsOfMetric(strings.Join(parts[start:], "."))
		own = slices.DeleteFunc(own, func(word string) bool { return idleWords[word] && !slices.Contains(given, word) })
		if len(given) > 0 && slices.Equal(own, given) {
			return true
		}
	}
	return false
}

// Named returns a function that reports whether any of a user's names stands for a metric.
func Named(names []string) func(metric string) bool {
	return func(metric string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return name == metric || StandsFor(name, metric) })
	}
}

// Guesses tells the user of each name that was taken for another. found holds the metric of each name.
func Guesses(names, found []string) []string {
	var notes []string
	for i, name := range names {
		if name != found[i] {
			notes = append(notes, name+" is taken to mean "+found[i])
		}
	}
	return lists.Distinct(notes)
}

// wordsOfMetric returns the words of a name, sorted.
func wordsOfMetric(name string) []string {
	all := words.Split(name)
	for i, word := range all {
		if usual, ok := usualWords[word]; ok {
			all[i] = usual
		}
	}

	// In "ms_per_token" the order is the meaning.
	if !slices.Contains(all, "per") {
		slices.Sort(all)
	}
	return all
}
