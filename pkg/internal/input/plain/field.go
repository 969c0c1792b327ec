// Package plain makes runs of records that come from no known tool, by telling
// settings, metrics and circumstances apart by their names and types.
package plain

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/base/unit"
)

type role int

const (
	// byType makes text a setting and a number a metric.
	byType role = iota
	setting
	perRun
	stamp
	// stampOrMetric is a name such as "time", which its value must decide.
	stampOrMetric
	status
	withheld
)

// A field is what a key's name tells.
type field struct {
	key, name, unit string
	role            role
	// numeric remembers that the key has held a number.
	numeric bool
}

var (
	perRunName = regexp.MustCompile(`(?i)^(?:(?:run|trial|iter|iteration|rep|repeat|repetition|replicate|attempt|sample|job|test[_ .-]?run)` +
		`(?:[_ .-]?(?:id|idx|index|no|nr|num|number|#))?|id|uuid|pid|index|(?:\w+[_ .-])?seed|#)$`)
	stampName   = regexp.MustCompile(`(?i)^(?:(?:\w+[_ .-])?(?:time_?stamp|datetime|date)|@timestamp|ts|\w+_at)$`)
	timeName    = regexp.MustCompile(`(?i)^(?:t|time|epoch|(?:start|end|begin|finish)(?:ed)?(?:[_ ]?time)?)$`)
	versionName = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:version|ver|release|commit|sha|revision|tag|host|hostname)$`)
	unitInName  = regexp.MustCompile(`^(.*?\S)\s*[(\[]\s*([^()\[\]]{1,12}?)\s*[)\]]$`)
	unitSuffix  = regexp.MustCompile(`_(ns|us|ms|s|sec|seconds|bytes)$`)
)

// IsPerRun reports whether a field of this name is expected to differ in every run.
func IsPerRun(name string) bool { return perRunName.MatchString(name) || stampName.MatchString(name) }

// SplitUnit parts a heading such as "latency (ms)" into its name and unit.
// A name such as "latency_ms" stays whole, and gives its unit too.
func SplitUnit(heading string) (name, unitName string) {
	if parts := unitInName.FindStringSubmatch(heading); parts != nil {
		if lower := strings.ToLower(parts[2]); unit.IsTime(lower) {
			return parts[1], lower
		}
		if unit.Known(parts[2]) || slices.Contains([]string{"W", "kW", "J", "kWh", "Hz", "MHz", "GHz", "°C", "rps", "qps", "fps", "Gbps", "Mbps", "tokens", "count"}, parts[2]) {
			return parts[1], parts[2]
		}
	}
	if parts := unitSuffix.FindStringSubmatch(heading); parts != nil && !strings.Contains(heading, "per_") {
		return heading, parts[1]
	}
	return heading, ""
}

func describe(key string, settings []string) *field {
	f := &field{key: key}
	f.name, f.unit = SplitUnit(strings.TrimSpace(width.Fold.String(norm.NFC.String(key))))
	named := func(name string) bool { return strings.EqualFold(name, f.name) || name == key }
	switch {
	case slices.ContainsFunc(settings, named):
		f.role = setting
	case secret.IsName(f.name):
		f.role = withheld
	case f.unit != "":
	case perRunName.MatchString(f.name):
		f.role = perRun
	case stampName.MatchString(f.name):
		f.role = stamp
	case timeName.MatchString(f.name):
		f.role = stampOrMetric
	case strings.EqualFold(f.name, "status"):
		f.role = status
	case versionName.MatchString(f.name):
		f.role = setting
	}
	return f
}

// IsMissing reports whether text is one of the ways to write that there is no value.
func IsMissing(text string) bool {
	if len(text) > 7 {
		return false
	}
	switch strings.ToLower(text) {
	case "", "-", "--", "–", "—", "n/a", "na", "n.a.", "#n/a", "nan", "null", "unknown", "?":
		return true
	}
	return false
}

func isFailure(word string) (failed, known bool) {
	switch strings.ToLower(word) {
	case "ok", "success", "succeeded", "pass", "passed", "done", "completed":
		return false, true
	case "failed", "fail", "failure", "error", "timeout", "crashed", "killed", "cancelled", "oom":
		return true, true
	}
	return false, false
}
