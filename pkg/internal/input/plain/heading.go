package plain

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/memo"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
)

var (
	// bracketedUnit matches "latency (ms)" and "latency [ms]".
	bracketedUnit = parse.NewPattern(`^(.*?\S)\s*[(\[]\s*([^()\[\]]{1,12}?)\s*[)\]]$`)
	unitSuffix    = parse.NewPattern(`_(ns|us|ms|s|sec|seconds|bytes)$`)
	// otherUnits are those that a heading may give, though package unit cannot convert them.
	otherUnits = []string{
		"W", "kW", "J", "kWh", "Hz", "MHz", "GHz", "°C", "rps", "qps", "fps", "Gbps", "Mbps", "tokens", "count",
	}
)

// SplitUnit parts a heading such as "latency (ms)" into its name and unit.
// A name such as "latency_ms" stays whole, and gives its unit too.
func SplitUnit(heading string) (name, unitName string) {
	parted := partedHeading(heading)
	return parted.name, parted.unit
}

type nameAndUnit struct{ name, unit string }

// partedHeading remembers its answers, since the tables of a folder have the same headings.
var partedHeading = memo.ByName(func(heading string) (parted nameAndUnit) {
	parted.name, parted.unit = splitUnit(heading)
	return parted
})

func splitUnit(heading string) (name, unitName string) {
	if parts := bracketedUnit().FindStringSubmatch(heading); parts != nil {
		name, unitName = parts[1], parts[2]
		if lower := strings.ToLower(unitName); unit.IsTime(lower) {
			return name, lower
		}
		if unit.Known(unitName) || slices.Contains(otherUnits, unitName) {
			return name, unitName
		}
	}

	// "tokens_per_s" is a rate, and not in seconds.
	parts := unitSuffix().FindStringSubmatch(heading)
	if parts != nil && !strings.Contains(heading, "per_") {
		return heading, parts[1]
	}
	return heading, ""
}
