// Package unit converts units of time, size and rate, and knows which way is better.
//
// A unit is a string as records hold it: a simple one such as "ms", or a ratio such
// as "MB/s" or "req/s". A name that the package does not know is a dimension of its
// own, and converts to nothing else. Start with [Convert]. [Show] words a value for
// people, and [Better] gives a metric's direction.
package unit

import (
	"math"
	"strings"
)

// These are the dimensions that have more than one unit.
const (
	timeDimension = "time"
	sizeDimension = "bytes"
)

// A measure is what a unit's name means.
type measure struct {
	// dimension is what is measured. That of a ratio is like "bytes/time".
	dimension string
	// size is in nanoseconds or bytes, which keeps the common factors exact.
	size float64
}

func nanoseconds(n float64) measure { return measure{dimension: timeDimension, size: n} }

func bytes(n float64) measure { return measure{dimension: sizeDimension, size: n} }

var simpleUnits = map[string]measure{
	"ps":      nanoseconds(1e-3),
	"ns":      nanoseconds(1),
	"us":      nanoseconds(1e3),
	"µs":      nanoseconds(1e3), // with the micro sign
	"μs":      nanoseconds(1e3), // with the Greek letter
	"ms":      nanoseconds(1e6),
	"s":       nanoseconds(1e9),
	"sec":     nanoseconds(1e9),
	"seconds": nanoseconds(1e9),
	"min":     nanoseconds(60e9),
	"h":       nanoseconds(3600e9),

	"B":     bytes(1),
	"bytes": bytes(1),
	"kB":    bytes(1e3),
	"KB":    bytes(1e3),
	"MB":    bytes(1e6),
	"GB":    bytes(1e9),
	"TB":    bytes(1e12),
	"KiB":   bytes(1 << 10),
	"MiB":   bytes(1 << 20),
	"GiB":   bytes(1 << 30),
	"TiB":   bytes(1 << 40),
}

// simpleMeasure returns the meaning of a unit that is no ratio.
func simpleMeasure(name string) measure {
	if known, ok := simpleUnits[name]; ok {
		return known
	}
	return measure{dimension: name, size: 1}
}

// measureOf returns the meaning of any unit.
func measureOf(name string) measure {
	numerator, denominator, isRatio := strings.Cut(name, "/")
	top := simpleMeasure(numerator)
	if !isRatio {
		return top
	}

	bottom := simpleMeasure(denominator)
	return measure{dimension: top.dimension + "/" + bottom.dimension, size: top.size / bottom.size}
}

// Known reports whether name is a unit of time, size or rate, or percent.
func Known(name string) bool {
	_, isSimple := simpleUnits[name]
	return isSimple || name == "%" || IsRate(name)
}

// IsRate reports whether the unit is something per time.
func IsRate(name string) bool { return strings.HasSuffix(measureOf(name).dimension, "/"+timeDimension) }

// IsTime reports whether the unit is a duration.
func IsTime(name string) bool { return measureOf(name).dimension == timeDimension }

// Convert expresses x in another unit. It reports false, and returns x, if the
// units measure different things. A result too large for a float is NaN.
func Convert(x float64, from, to string) (float64, bool) {
	if from == to {
		return x, true
	}

	source := measureOf(from)
	target := measureOf(to)
	if source.dimension != target.dimension {
		return x, false
	}

	// The factor is always the one above 1, since 1000 is exact in a float and 0.001 is not.
	if source.size < target.size {
		return x / (target.size / source.size), true
	}

	converted := x * (source.size / target.size)
	if math.IsInf(converted, 0) {
		return math.NaN(), true
	}
	return converted, true
}
