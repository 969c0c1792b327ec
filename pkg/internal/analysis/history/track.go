package history

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
)

// A track is the samples of one metric in one unit.
type track struct {
	metric
	samples []sample
	// converted lists the other units that some samples came in.
	converted []string
}

// tracksOf sorts the values of some runs by their metric and unit.
func tracksOf(runs []*entry) []*track {
	type identity struct{ name, unit string }
	byIdentity := map[identity]*track{}
	ofList := map[*metricList][]*track{}

	runsWith := map[*metricList]int{}
	for _, e := range runs {
		runsWith[e.metrics]++
	}

	var tracks []*track
	for _, e := range runs {
		if ofList[e.metrics] == nil {
			for _, m := range e.metrics.list {
				id := identity{name: m.name, unit: m.unit}
				if byIdentity[id] == nil {
					byIdentity[id] = &track{samples: make([]sample, 0, runsWith[e.metrics])}
					tracks = append(tracks, byIdentity[id])
				}

				// What the newer runs say of a metric stands.
				m.better = cmp.Or(m.better, byIdentity[id].better)
				byIdentity[id].metric = m
				ofList[e.metrics] = append(ofList[e.metrics], byIdentity[id])
			}
		}

		for i, k := range ofList[e.metrics] {
			if e.point != nil {
				k.samples = append(k.samples, sample{entry: e, value: e.values[i]})
			}
		}
	}
	return tracks
}

// joinUnits joins the tracks of one metric whose unit changed, in the newer unit. They stay apart if the units cannot
// be converted, or if they were measured side by side, and so are two things under one name.
func joinUnits(tracks []*track) []*track {
	var joined []*track
	for _, older := range slices.Backward(tracks) {
		i := slices.IndexFunc(joined, func(newer *track) bool { return newer.continues(older) })
		if i < 0 {
			joined = append(joined, older)
		} else {
			joined[i].absorb(older)
		}
	}

	slices.Reverse(joined)
	return joined
}

func (k *track) continues(other *track) bool {
	if _, convertible := unit.Convert(1, other.unit, k.unit); !convertible {
		return false
	}

	own := map[*point]bool{}
	for _, s := range k.samples {
		own[s.point] = true
	}
	shared := lists.Filter(other.samples, func(s sample) bool { return own[s.point] })
	return 2*len(shared) <= min(len(k.samples), len(other.samples))
}

func (k *track) absorb(other *track) {
	for _, s := range other.samples {
		s.value, _ = unit.Convert(s.value, other.unit, k.unit) // continues has checked the units
		if !math.IsInf(s.value, 0) {
			k.samples = append(k.samples, s)
		}
	}
	slices.SortStableFunc(k.samples, func(a, b sample) int { return a.point.index - b.point.index })
	k.converted = append(k.converted, other.unit)
}
