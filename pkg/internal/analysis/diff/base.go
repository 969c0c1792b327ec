package diff

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/natural"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/words"
	"bx/pkg/record"
)

// namedBase returns the index of the side that the user named. A number may be spelled in any way.
func namedBase(sides []Side, key, named string) (int, error) {
	names := lists.Map(sides, func(side Side) string { return side.Name.String() })
	if index := slices.Index(names, named); index >= 0 {
		return index, nil
	}
	if number, isNumber := parse.Number(named); isNumber {
		if index := slices.Index(names, record.Number(number).String()); index >= 0 {
			return index, nil
		}
	}

	known := lists.Filter(names, func(name string) bool { return name != "" })
	return 0, phrase.Unknown("value of "+key, named, known)
}

var (
	versionWords = words.NewSet("version ver v release")
	commitHash   = regexp.MustCompile(`^[0-9a-f]{7,40}$`)
)

// likeliestBase returns the index of the base among sides that are in natural order.
// isGuess says that the sides are commits, and that nothing shows which is the older.
func likeliestBase(sides []Side, key string) (index int, isGuess bool) {
	names := lists.Map(sides, func(side Side) string { return side.Name.String() })
	if usual := slices.IndexFunc(names, isUsualBase); usual >= 0 {
		return usual, false
	}

	switch {
	case areHashes(names):
		return earliest(sides)
	case versionWords.HasAny(words.Split(key)) && !slices.Contains(names, ""):
		// As versions 1.9 comes before 1.10, though as numbers it does not.
		return slices.Index(names, slices.MinFunc(names, natural.Compare)), false
	}
	return 0, false
}

func areHashes(names []string) bool {
	hasLetter := func(name string) bool { return strings.ContainsAny(name, "abcdef") }
	isOther := func(name string) bool { return !commitHash.MatchString(name) }
	return len(names) > 1 && slices.ContainsFunc(names, hasLetter) && !slices.ContainsFunc(names, isOther)
}

// earliest returns the side that ran first. Where some side has no times, it guesses the first in order.
func earliest(sides []Side) (index int, isGuess bool) {
	starts := lists.Map(sides, startOf)
	if slices.ContainsFunc(starts, time.Time.IsZero) {
		return 0, true
	}
	return slices.Index(starts, slices.MinFunc(starts, time.Time.Compare)), false
}

// startOf returns the time of a side's first run, or the zero time.
func startOf(side Side) time.Time {
	var start time.Time
	for _, stat := range side.Stats {
		for _, run := range stat.Runs {
			at, known := parse.Time(run.Time)
			if known && (start.IsZero() || at.Before(start)) {
				start = at
			}
		}
	}
	return start
}

// usualBases are the names that people give to a base. Order alone would choose wrongly, as "new" sorts before "old".
var usualBases = []string{"base", "baseline", "before", "control", "main", "master", "old", "reference"}

// isUsualBase reports whether a name, or the last part of a path, is usual for a base.
func isUsualBase(name string) bool {
	lastPart := name[strings.LastIndexByte(name, '/')+1:]
	return slices.Contains(usualBases, strings.ToLower(lastPart))
}

// baseDoubt words the doubt about a base that was guessed, or returns "". With the sides swapped, a loss is a gain.
func (s Sides) baseDoubt() string {
	if !s.baseIsGuess {
		return ""
	}
	return "nothing shows which " + s.By + " is the older; name it with `--base`"
}
