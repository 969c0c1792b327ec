package unit

import (
	"regexp"
	"strings"

	"bx/pkg/record"
)

// These patterns match the names of metrics. Short words count only if no other letters adjoin them.
var (
	higherName = regexp.MustCompile(`(?i)throughput|goodput|bandwidth|per_?sec|` +
		wholeWord(`[rqtf]ps|iops|[gt]?flops|speedup|accuracy`))

	lowerName = regexp.MustCompile(`(?i)latency|duration|elapsed|` +
		wholeWord(`time|runtime|ttft|itl|tpot|errors?|failures?|allocs|memory|rss|[mun]s|seconds`))

	// unwantedEvent matches the things of which a higher rate is worse.
	unwantedEvent = regexp.MustCompile(`(?i)error|fail|drop|miss`)
)

// wholeWord is like \b around a pattern, but takes an underscore or a digit for a boundary too.
func wholeWord(pattern string) string { return `(^|[^a-z])(` + pattern + `)($|[^a-z])` }

// Better tells from a metric's unit, else its name, which direction is better:
// record.Lower or record.Higher. It returns "" if neither settles it.
func Better(metric, unitName string) string {
	isRate := IsRate(unitName) || (unitName == "" && higherName.MatchString(metric))
	switch {
	case isRate && unwantedEvent.MatchString(metric):
		return record.Lower
	case isRate:
		return record.Higher
	case isCost(unitName):
		return record.Lower
	case higherName.MatchString(metric):
		return record.Higher
	case lowerName.MatchString(metric):
		return record.Lower
	}
	return ""
}

// isCost reports whether a unit that is no rate counts time, bytes, or anything for each operation.
func isCost(name string) bool {
	numerator, _, _ := strings.Cut(measureOf(name).dimension, "/")
	return numerator == timeDimension || numerator == sizeDimension || strings.HasSuffix(name, "/op")
}
