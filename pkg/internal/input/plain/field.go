package plain

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// A kind says what becomes of a field's values.
type kind int

const (
	// byType makes text a setting and a number a metric.
	byType kind = iota
	// setting goes into the config, even if it is a number.
	setting
	// perRun differs between true repeats, as a seed does, and goes into the meta.
	perRun
	// timestamp says when the run was made.
	timestamp
	// timestampOrMetric is a name such as "time", which its value must decide.
	timestampOrMetric
	// status says whether the run failed.
	status
	// withheld is named like a credential, and is left out.
	withheld
)

// A field is what is known of one key of the records.
type field struct {
	// key is the key as it is written. name is what the run calls it, without a unit in brackets.
	key  string
	name string
	unit string
	kind kind
	// heldMetric remembers that the key has given a metric, so that a quoted number under it is one too.
	heldMetric bool
}

var (
	// perRunName matches names such as "run", "trial_no", "uuid" and "random_seed".
	perRunName = regexp.MustCompile(`(?i)^(?:` +
		`(?:run|trial|iter|iteration|rep|repeat|repetition|replicate|attempt|sample|job|test[_ .-]?run)` +
		`(?:[_ .-]?(?:id|idx|index|no|nr|num|number|#))?` +
		`|id|uuid|pid|index|(?:\w+[_ .-])?seed|#)$`)
	// timestampName matches names such as "date", "start_timestamp" and "created_at".
	timestampName = regexp.MustCompile(`(?i)^(?:(?:\w+[_ .-])?(?:time_?stamp|datetime|date)|@timestamp|ts|\w+_at)$`)
	// timeName matches names such as "time" and "end", which may hold a moment or a duration.
	timeName = regexp.MustCompile(`(?i)^(?:t|time|epoch|(?:start|end|begin|finish)(?:ed)?(?:[_ ]?time)?)$`)
	// versionName matches names such as "go_version", whose values are settings though they look like numbers.
	versionName = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:version|ver|release|commit|sha|revision|tag|host|hostname)$`)
)

// newField reads what a key's name tells. settings are the names that the user declared to be config.
func newField(key string, settings []string) *field {
	// One name may be spelt with composed or separate accents, and with full-width letters.
	heading := width.Fold.String(norm.NFC.String(key))

	f := &field{key: key}
	f.name, f.unit = SplitUnit(strings.TrimSpace(heading))
	f.kind = f.kindByName(settings)
	return f
}

func (f *field) kindByName(settings []string) kind {
	switch {
	case slices.ContainsFunc(settings, f.isCalled):
		return setting
	case secret.IsName(f.name):
		return withheld
	case f.unit != "":
		return byType
	case perRunName.MatchString(f.name):
		return perRun
	case timestampName.MatchString(f.name):
		return timestamp
	case timeName.MatchString(f.name):
		return timestampOrMetric
	case strings.EqualFold(f.name, "status"):
		return status
	case versionName.MatchString(f.name):
		return setting
	}
	return byType
}

func (f *field) isCalled(name string) bool { return name == f.key || strings.EqualFold(name, f.name) }

// measures reports whether a number in this field would be a metric.
func (f *field) measures() bool { return f.kind == byType || f.kind == timestampOrMetric }

// mayBeNumericSecret tells a numeric password from a count of tokens, which is also named
// like a credential. It goes by the "p" of "password", "pass" and "pwd", and errs towards secrecy.
func (f *field) mayBeNumericSecret() bool { return strings.ContainsAny(f.name, "pP") }

// IsPerRun reports whether a field of this name is expected to differ in every run.
func IsPerRun(name string) bool {
	return perRunName.MatchString(name) || timestampName.MatchString(name)
}

// configRole returns the role that a setting has by its name, or "".
func configRole(name string) string {
	switch name {
	case "case":
		return record.RoleCase
	case "sweep":
		return record.RolePath
	}
	return ""
}

// metaRole returns the role that a key of the meta has by its name, or "".
func metaRole(name string) string {
	switch name {
	case "label", "tag", "test_name", "attack":
		return record.RoleLabel
	}
	return ""
}

var (
	// bracketedUnit matches "latency (ms)" and "latency [ms]".
	bracketedUnit = regexp.MustCompile(`^(.*?\S)\s*[(\[]\s*([^()\[\]]{1,12}?)\s*[)\]]$`)
	unitSuffix    = regexp.MustCompile(`_(ns|us|ms|s|sec|seconds|bytes)$`)
	// otherUnits are those that a heading may give, though package unit cannot convert them.
	otherUnits = []string{
		"W", "kW", "J", "kWh", "Hz", "MHz", "GHz", "°C", "rps", "qps", "fps", "Gbps", "Mbps", "tokens", "count",
	}
)

// SplitUnit parts a heading such as "latency (ms)" into its name and unit.
// A name such as "latency_ms" stays whole, and gives its unit too.
func SplitUnit(heading string) (name, unitName string) {
	if parts := bracketedUnit.FindStringSubmatch(heading); parts != nil {
		name, unitName = parts[1], parts[2]
		if lower := strings.ToLower(unitName); unit.IsTime(lower) {
			return name, lower
		}
		if unit.Known(unitName) || slices.Contains(otherUnits, unitName) {
			return name, unitName
		}
	}

	// "tokens_per_s" is a rate, and not in seconds.
	parts := unitSuffix.FindStringSubmatch(heading)
	if parts != nil && !strings.Contains(heading, "per_") {
		return heading, parts[1]
	}
	return heading, ""
}
