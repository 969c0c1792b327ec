package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/natural"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/settings"
)

// This file tells whether some texts have an order of their own. Dates, counters and versions do. Hashes do not.

var (
	// datePattern has the year first, since no other order of its parts can be read without a guess.
	datePattern = parse.NewPattern(`(?:^|[^0-9])(((?:19|20)\d\d)[-_./]?([01]\d)[-_./]?([0-3]\d)` +
		`(?:[Tt_ -]?([0-2]\d)[-_:.h]?([0-5]\d)(?:[-_:.m]?([0-5]\d))?Z?)?)(?:$|[^0-9A-Za-z])`)
	hash = parse.NewPattern(`\b[0-9a-f]{7,64}\b`)
	// leadingNumber is a counter or a version, and what follows it.
	leadingNumber = parse.NewPattern(`^(\d+(?:\.\d+)*)($|[^0-9A-Za-z].*)`)
	// afterCounter matches what may follow a counter and yet differ: a hash, a date or a time.
	afterCounter = parse.NewPattern(`g?[0-9a-f]{6,}`)
	// yearLast is a date such as 01.03.2026 or 01.03.26, which would pass for a version.
	yearLast = parse.NewPattern(`^(?:\d\d?\.\d\d?\.\d{4}|\d\d\.0\d\.\d\d|0\d\.\d\d\.\d\d)$`)
)

// findDate returns the first date in a text, with any time of day, and the moment that it stands for.
func findDate(text string) (date string, moment time.Time) {
	match := datePattern().FindStringSubmatch(text)
	if match == nil {
		return "", time.Time{}
	}

	digits := strings.Join(match[2:], "")
	const layout = "20060102150405"
	moment, err := time.Parse(layout[:len(digits)], digits)
	if err != nil {
		return "", time.Time{}
	}
	return match[1], moment
}

// momentIn returns the time that a text is or holds, in microseconds, or 0.
func momentIn(text string) int64 {
	if moment, ok := parse.Time(text); ok {
		return moment.UnixMicro()
	}
	if date, moment := findDate(text); date != "" {
		return moment.UnixMicro()
	}
	return 0
}

// rankInSequence returns the place of each text in their own order, or nil unless they have one without ties.
func rankInSequence(texts []string) []int {
	moments := lists.Map(texts, momentIn)
	if !slices.Contains(moments, 0) {
		if ranks := rankWithoutTies(moments, cmp.Compare); ranks != nil {
			return ranks
		}
	}
	return rankByNumber(texts)
}

// rankByNumber ranks texts that are alike but for one number, as "build-9" and "build-10" are. It is nil for others.
func rankByNumber(texts []string) []int {
	if len(texts) == 0 {
		return nil
	}

	// The shared start may reach into the number, which must stay whole.
	shared := settings.CommonPrefix(texts)
	start := len(strings.TrimRight(shared, "0123456789."))
	start += len(shared[start:]) - len(strings.TrimLeft(shared[start:], "."))

	numbers := make([]string, len(texts))
	rests := make([]string, len(texts))
	for i, text := range texts {
		match := leadingNumber().FindStringSubmatch(text[start:])
		if match == nil || yearLast().MatchString(match[1]) {
			return nil
		}
		numbers[i] = match[1]
		rests[i] = afterCounter().ReplaceAllString(match[2], "")
	}

	if len(lists.Distinct(rests)) > 1 {
		return nil
	}
	return rankWithoutTies(numbers, natural.Compare)
}

// rankWithoutTies returns the place of each item in sorted order, or nil if two are equal.
func rankWithoutTies[T any](items []T, compare func(a, b T) int) []int {
	sorted := lists.Indexes(items)
	slices.SortFunc(sorted, func(a, b int) int { return compare(items[a], items[b]) })

	ranks := make([]int, len(items))
	for rank, i := range sorted {
		if rank > 0 && compare(items[sorted[rank-1]], items[i]) == 0 {
			return nil
		}
		ranks[i] = rank
	}
	return ranks
}
