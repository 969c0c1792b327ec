package names

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// A Label is the free text with which a user tagged a run, and that run's config.
type Label struct {
	Text   string
	Config record.Fields
}

// IsLabel reports whether a key with this name and role holds free text that a user chose.
func IsLabel(key, role string) bool {
	return role == record.RoleLabel || labelKeys.has(lastWordOf(key))
}

// ListsSettings reports whether a label holds several settings, as "fast_in128_c8" does.
func ListsSettings(text string) bool {
	return len(lists.Filter(tokenize(text), func(t token) bool { return t.kind == setting })) > 1
}

// Reduce returns the text of each label without the parts that name a run or restate
// the config. So "fast_c8_run2" beside a concurrency of 8 becomes "fast".
func Reduce(labels []Label) []string {
	names := readTexts(lists.Map(labels, func(label Label) string { return label.Text }))
	restated := restatedKeys(labels, names)

	reduced := make([]string, len(labels))
	for i, n := range names {
		reduced[i] = n.textWithout(labels[i].Text, func(t token) bool {
			return t.kind == runName || (t.kind == setting && len(restated[t.key]) > 0)
		})
	}
	return reduced
}

// restatedKeys returns, for each key in the labels, the config keys that always have its value.
func restatedKeys(labels []Label, names []*name) map[string]record.Fields {
	restated := map[string]record.Fields{}
	for i, n := range names {
		config := labels[i].Config
		for _, t := range n.tokens {
			if t.kind != setting {
				continue
			}

			candidates, seen := restated[t.key]
			if !seen {
				candidates = config
			}
			restated[t.key] = lists.Filter(candidates, func(field record.Entry[record.Value]) bool {
				return config.Get(field.Key).String() == valueOf(t.value).String()
			})
		}
	}

	// A key that has one value throughout may agree with the config by chance.
	for key := range restated {
		if !takesSeveralValues(key, names) {
			delete(restated, key)
		}
	}
	return restated
}

func takesSeveralValues(key string, names []*name) bool {
	var values []string
	for _, n := range names {
		for _, t := range n.tokens {
			if t.kind == setting && t.key == key {
				values = append(values, t.value)
			}
		}
	}
	return len(lists.Distinct(values)) > 1
}

// labelsNameRuns reports whether the labels differ only in what names a run. Lone letters do.
func labelsNameRuns(texts []string) bool {
	isLonger := func(text string) bool { return len(text) > 1 || strings.ContainsAny(text, "0123456789") }
	if !slices.ContainsFunc(texts, isLonger) {
		return true
	}

	labels := lists.Map(texts, func(text string) Label { return Label{Text: text} })
	return len(lists.Distinct(Reduce(labels))) == 1
}
