package dataset

import (
	"regexp"
	"slices"
	"strings"

	"bx/pkg/internal/base/phrase"
)

// A Patterns is a list of patterns. It remembers the names that it was asked about.
type Patterns struct {
	patterns []string
	compiled []*regexp.Regexp
	answers  map[string]bool
}

// NewPatterns compiles patterns. Unlike in a shell, * also matches "/", which metric names may hold.
func NewPatterns(patterns []string) *Patterns {
	s := &Patterns{patterns: patterns, answers: map[string]bool{}}
	for _, pattern := range patterns {
		quoted := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "\ufffd"))
		s.compiled = append(s.compiled, regexp.MustCompile("(?s)^"+strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(quoted)+"$"))
	}
	return s
}

// Matches reports whether some pattern matches the name.
func (s *Patterns) Matches(name string) bool {
	answer, ok := s.answers[name]
	if !ok {
		answer = slices.ContainsFunc(s.compiled, func(r *regexp.Regexp) bool { return r.MatchString(name) })
		s.answers[name] = answer
	}
	return answer
}

// Selects is Matches, except that a set without patterns selects everything.
func (s *Patterns) Selects(name string) bool { return len(s.patterns) == 0 || s.Matches(name) }

// Unused returns an error for the first pattern that matched none of the names asked about.
func (s *Patterns) Unused(what string) error {
	var names []string
	for name := range s.answers {
		names = append(names, name)
	}
	for i, pattern := range s.compiled {
		if len(names) > 0 && !slices.ContainsFunc(names, pattern.MatchString) {
			return phrase.Unknown(what, s.patterns[i], names)
		}
	}
	return nil
}
