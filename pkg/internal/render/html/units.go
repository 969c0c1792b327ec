package html

import (
	"strings"

	"bx/pkg/internal/base/unit"
)

// A unitSize lets the script compare values in different units, without knowing any unit itself.
type unitSize struct {
	// Base is the unit with seconds for any time and bytes for any size: "s/op" for "ns/op".
	Base string `json:"base"`
	// Size is one of the unit, in Base.
	Size float64 `json:"size"`
	// Kind is the same for units that are sorted together. A time for each operation is sorted with other times.
	Kind string `json:"kind"`
}

func (d *dashboard) addUnit(name string) {
	if _, known := d.Units[name]; !known {
		d.Units[name] = sizeOfUnit(name)
	}
}

func sizeOfUnit(name string) unitSize {
	numerator, denominator, isRatio := strings.Cut(name, "/")
	base := baseUnit(numerator)
	kind := base
	if isRatio {
		base += "/" + baseUnit(denominator)
	}
	if unit.IsRate(name) {
		kind = base
	}

	size, _ := unit.Convert(1, name, base) // a unit always converts to its base
	return unitSize{Base: base, Size: size, Kind: kind}
}

// baseUnit returns seconds for a time, bytes for a size, and any other unit as it is.
func baseUnit(name string) string {
	for _, base := range []string{"s", "B"} {
		if _, converts := unit.Convert(1, name, base); converts {
			return base
		}
	}
	return name
}
