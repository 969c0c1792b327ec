package plain

import (
	"strings"

	"bx/pkg/internal/base/parse"
)

var (
	camelCase  = parse.NewPattern(`([a-z0-9])([A-Z])`)
	separators = parse.NewPattern(`[^\pL\pN%#]+`)
)

// snakeCase spells "exitCode", "Exit code" and "exit.code" alike, as "exit_code".
func snakeCase(name string) string {
	parted := strings.ToLower(camelCase().ReplaceAllString(name, "${1}_$2"))
	return strings.Trim(separators().ReplaceAllString(parted, "_"), "_")
}

// endingsOf returns a nested name's last two parts, and then its last alone, in snake case.
func endingsOf(name string) []string {
	parts := strings.Split(name, ".")
	lastTwo := strings.Join(parts[max(0, len(parts)-2):], ".")
	return []string{snakeCase(lastTwo), snakeCase(parts[len(parts)-1])}
}

// anyWord matches a name in snake case that has one of the alternatives as whole words.
func anyWord(alternatives string) parse.Pattern {
	return parse.NewPattern(`(?:^|_)(?:` + alternatives + `)(?:_|$)`)
}

// wholeName matches a name that is one of the alternatives.
func wholeName(alternatives string) parse.Pattern {
	return parse.NewPattern(`^(?:` + alternatives + `)$`)
}

var (
	// measurementWord matches what hardly anyone sets.
	measurementWord = anyWord(`latency|latencies|throughput|goodput|bandwidth|elapsed|ttft|tpot|itl|e2el?|` +
		`mean|avg|average|median|std|stddev|stdev|p(?:25|50|75|9\d+)|[rqtf]ps|iops|[gt]?flops|speedup|` +
		`per_(?:s|sec|second|op)|accuracy|perplexity|score|wall|rss`)
	// quantityWord matches what is mostly measured, though it can be set.
	quantityWord = anyWord(`time|times|duration|runtime|took|secs|seconds|ms|` +
		`loss|acc|f1|peak|used|usage|energy|cycles|allocs|ops|value`)
	// limitWord matches the names of what was asked for, as "target_rps" is.
	limitWord = anyWord(
		`target|limit|timeout|budget|slo|sla|threshold|interval|warmup|offered|expected|weight|window`)
)

// A likelihood says how surely a name is that of a measurement.
type likelihood int

const (
	unlikely likelihood = iota
	likely
	sure
)

func (f *field) likelihoodByName() likelihood {
	name := snakeCase(f.name)
	switch {
	case limitWord().MatchString(name):
		return unlikely
	case measurementWord().MatchString(name):
		return sure
	case f.unit != "", quantityWord().MatchString(name):
		return likely
	}
	return unlikely
}

// minMeasuredDigits is the number of significant digits from which a fraction was hardly typed by a person.
const minMeasuredDigits = 4

// hasManyDigits reports whether the text of a number is a fraction such as 12.37.
func hasManyDigits(number string) bool {
	whole, fraction, _ := strings.Cut(number, ".")
	fraction = strings.TrimRight(fraction, "0")
	return fraction != "" && len(strings.TrimLeft(whole+fraction, "-0")) >= minMeasuredDigits
}
