// Package unit converts units of time, size and rate, and knows which way is better.
package unit

import (
	"math"
	"regexp"
	"strings"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

type measure struct {
	dimension string
	// size is in nanoseconds or bytes, which keeps the common factors exact.
	size float64
}

var measures = map[string]measure{
	"ps": {"time", 1e-3}, "ns": {"time", 1}, "us": {"time", 1e3}, "µs": {"time", 1e3}, "μs": {"time", 1e3},
	"ms": {"time", 1e6}, "s": {"time", 1e9}, "sec": {"time", 1e9}, "seconds": {"time", 1e9},
	"min": {"time", 60e9}, "h": {"time", 3600e9},
	"B": {"bytes", 1}, "bytes": {"bytes", 1}, "kB": {"bytes", 1e3}, "KB": {"bytes", 1e3}, "MB": {"bytes", 1e6},
	"GB": {"bytes", 1e9}, "TB": {"bytes", 1e12},
	"KiB": {"bytes", 1 << 10}, "MiB": {"bytes", 1 << 20}, "GiB": {"bytes", 1 << 30}, "TiB": {"bytes", 1 << 40},
}

// ladders list, from large to small, the units in which values are shown.
var ladders = map[string][]string{
	"time":  {"s", "ms", "µs", "ns"},
	"bytes": {"TB", "GB", "MB", "kB", "B"},
}

func simple(name string) measure {
	if m, ok := measures[name]; ok {
		return m
	}
	return measure{name, 1}
}

func parse(name string) measure {
	top, bottom, isRatio := strings.Cut(name, "/")
	m := simple(top)
	if isRatio {
		per := simple(bottom)
		m = measure{m.dimension + "/" + per.dimension, m.size / per.size}
	}
	return m
}

// Known reports whether name is a unit of time, size or rate, or percent.
func Known(name string) bool {
	_, ok := measures[name]
	return ok || name == "%" || IsRate(name)
}

// IsRate reports whether the unit is something per time.
func IsRate(name string) bool { return strings.HasSuffix(parse(name).dimension, "/time") }

// IsTime reports whether the unit is a duration.
func IsTime(name string) bool { return parse(name).dimension == "time" }

// Convert expresses x in another unit. It reports false, and returns x, if the
// units measure different things. A result too large for a float is NaN.
func Convert(x float64, from, to string) (float64, bool) {
	if from == to {
		return x, true
	}
	a, b := parse(from), parse(to)
	switch {
	case a.dimension != b.dimension:
		return x, false
	case a.size >= b.size && math.IsInf(x*(a.size/b.size), 0):
		return math.NaN(), true
	case a.size >= b.size:
		return x * (a.size / b.size), true
	}
	return x / (b.size / a.size), true
}

// ForDisplay picks the unit in which values around typical read best. It keeps
// the given unit while that needs neither leading zeros nor more than four digits.
func ForDisplay(name string, typical float64) string {
	top, bottom, isRatio := strings.Cut(name, "/")
	size := math.Abs(typical)
	ladder := ladders[simple(top).dimension]
	if top == "us" {
		top = "µs"
	}
	if !(size >= 1 && size < 1e4) && size > 0 && top != "h" && top != "min" {
		from := top
		for _, top = range ladder {
			if x, _ := Convert(size, from, top); x >= 1 {
				break
			}
		}
	}
	if isRatio {
		return top + "/" + bottom
	}
	return top
}

// Format shows x, which is in unit from, in unit to.
func Format(x float64, from, to string) string {
	converted, ok := Convert(x, from, to)
	if !ok || math.IsNaN(converted) {
		converted, to = x, from
	}
	if to == "" || to == "%" {
		return phrase.Number(converted) + to
	}
	return phrase.Number(converted) + " " + to
}

// Show formats x in the unit that suits it.
func Show(x float64, name string) string { return Format(x, name, ForDisplay(name, x)) }

var (
	higherName = regexp.MustCompile(`(?i)throughput|goodput|bandwidth|per_?sec|(^|[^a-z])([rqtf]ps|iops|[gt]?flops|speedup|accuracy)($|[^a-z])`)
	lowerName  = regexp.MustCompile(`(?i)latency|duration|elapsed|(^|[^a-z])(time|runtime|ttft|itl|tpot|errors?|failures?|allocs|memory|rss|[mun]s|seconds)($|[^a-z])`)
	badRate    = regexp.MustCompile(`(?i)error|fail|drop|miss`)
)

// Better tells from a metric's unit, else its name, which direction is better.
// It returns "" if neither settles it.
func Better(metric, name string) string {
	top, _, _ := strings.Cut(parse(name).dimension, "/")
	switch {
	case IsRate(name) || name == "" && higherName.MatchString(metric):
		if badRate.MatchString(metric) {
			return record.Lower
		}
		return record.Higher
	case top == "time" || top == "bytes" || strings.HasSuffix(name, "/op"):
		return record.Lower
	case higherName.MatchString(metric):
		return record.Higher
	case lowerName.MatchString(metric):
		return record.Lower
	}
	return ""
}
