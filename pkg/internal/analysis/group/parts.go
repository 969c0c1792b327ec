package group

import (
	"fmt"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// unlikeRatio is how far apart two means of a rate may lie before they are flagged.
const unlikeRatio = 1.25

// phaseMeans are the two means of one rate over the records of one phase.
type phaseMeans struct {
	arithmetic float64
	// harmonic is the work done over the mean time, if every record did the same work.
	harmonic float64
}

// flagUnlikeParts checks that the records which are averaged into one run are
// alike enough for their mean rate to be meaningful.
func (d *draft) flagUnlikeParts() {
	anyAveraged := slices.ContainsFunc(d.runs, func(run runRows) bool { return len(run) > 1 })
	if !anyAveraged {
		return
	}

	// Records without a phase all fall into one.
	phases := lists.Partition(slices.Concat(d.runs...), func(row int) string {
		return d.hiddenWithRole(row, record.RolePhase).String()
	})

	phasesFlagged := false
	for _, c := range d.columns {
		if !unit.IsRate(c.unit) {
			continue
		}

		means := meansByPhase(c, phases)
		if !phasesFlagged {
			phasesFlagged = d.flagUnlikePhases(c, means)
		}
		d.flagSkewedRate(c, means)
	}
}

// meansByPhase returns the means of a rate in each phase in which all its values are positive.
func meansByPhase(c *column, phases [][]int) []phaseMeans {
	var means []phaseMeans
	for _, rows := range phases {
		values := c.valuesIn(rows)
		if len(values) == 0 || slices.Min(values) <= 0 {
			continue
		}
		means = append(means, phaseMeans{arithmetic: stats.Mean(values), harmonic: harmonicMean(values)})
	}
	return means
}

// flagUnlikePhases flags the group if a rate differs much between phases, and reports whether it did.
func (d *draft) flagUnlikePhases(c *column, means []phaseMeans) bool {
	if len(means) < 2 {
		return false
	}

	rates := lists.Map(means, func(m phaseMeans) float64 { return m.arithmetic })
	low, high := slices.Min(rates), slices.Max(rates)
	unlike := high > unlikeRatio*low
	if unlike {
		keys := []string{settings.KeyWithRole(d.roles, record.RolePhase)}
		message := fmt.Sprintf("each run averages unlike phases, whose %s ranges from %s to %s; split them with `%s`",
			c.name, unit.Show(low, c.unit), unit.Show(high, c.unit), alsoCommand(keys))
		d.raiseMixed(record.BasisPhases, keys, message)
	}
	return unlike
}

// flagSkewedRate flags a rate whose mean, in some phase, overstates the work done per time.
// A few very fast records raise the arithmetic mean much more than the harmonic one.
func (d *draft) flagSkewedRate(c *column, means []phaseMeans) {
	worst := phaseMeans{arithmetic: 1, harmonic: 1}
	for _, m := range means {
		if m.arithmetic/m.harmonic > worst.arithmetic/worst.harmonic {
			worst = m
		}
	}

	if worst.arithmetic > unlikeRatio*worst.harmonic {
		d.raise(record.Flag{
			Type:   record.FlagSkewed,
			Metric: c.name,
			Message: fmt.Sprintf("the rates averaged into %s are so skewed that their mean, %s, misleads: "+
				"work over mean time gives %s; judge by the times",
				c.name, unit.Show(worst.arithmetic, c.unit), unit.Show(worst.harmonic, c.unit)),
		})
	}
}

func harmonicMean(values []float64) float64 {
	sum := 0.0
	for _, x := range values {
		sum += 1 / x
	}
	return float64(len(values)) / sum
}
