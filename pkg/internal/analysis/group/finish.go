package group

import (
	"math"
	"slices"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A repetition is the rows of a bucket that count as one run.
type repetition []int

func (b *bucket) finish(options *Options) *record.Group {
	group := &record.Group{Config: settings.AxisLast(b.config, b.axis), Axis: b.axis, Flags: b.reconcileUnits()}
	group.Roles = settings.RolesOf(group.Config, b.roles)
	for _, c := range b.columns {
		if c.unit != "" {
			group.Units.Set(c.name, c.unit)
		}
		if c.better != "" {
			group.Better.Set(c.name, c.better)
		}
		if c.ungraded {
			group.Ungraded = append(group.Ungraded, c.name)
		}
	}
	if b.origins == nil {
		b.fillAsAdded(group)
		return group
	}
	runs := b.repetitions(b.withoutCopies(b.sortedRows(), group), options.Pool)
	b.fill(group, runs)
	b.carryFlags(group, runs)
	b.describeStep(group, runs)
	b.flagHiddenSettings(group, runs)
	b.flagPlaces(group, runs, options)
	b.flagUnlikeParts(group, runs)
	b.flagLookAlikes(group, runs)
	if options.Pool || len(runs) == 1 {
		b.expandRepeats(group, runs)
	}
	return group
}

// fillAsAdded hands over the columns of plain objects without copying them.
func (b *bucket) fillAsAdded(group *record.Group) {
	group.N = b.rows
	for _, c := range b.columns {
		for len(c.values) < group.N {
			c.values = append(c.values, math.NaN())
		}
		group.Values = append(group.Values, record.Entry[record.Series]{Key: c.name, Value: c.values})
	}
}

func (b *bucket) sortedRows() []int {
	rows := make([]int, len(b.origins))
	for i := range rows {
		rows[i] = i
	}
	slices.SortStableFunc(rows, func(x, y int) int { return compareOrigins(b.origins[x], b.origins[y]) })
	return rows
}

// withoutCopies keeps the first of the rows that their run's name proves to be one record.
func (b *bucket) withoutCopies(rows []int, group *record.Group) []int {
	first, told := map[uint64]*origin{}, map[string]bool{}
	return slices.DeleteFunc(rows, func(row int) bool {
		o := b.origins[row]
		original := first[o.identity]
		if original == nil || o.identity == 0 {
			first[o.identity] = o
			return false
		}
		// Without a position, equal records of one file may be equal iterations.
		if original.Source == o.Source && o.seq == 0 {
			return false
		}
		if !told[o.Source] {
			told[o.Source] = true
			flag := flagf(record.FlagDuplicate, "", "%s is a copy of %s, and counts once", o.Source, original.Source)
			if original.Source == o.Source {
				flag.Message = o.Source + " was given more than once, and counts once"
			}
			flag.Source = o.Source
			group.Flags = append(group.Flags, flag)
		}
		return true
	})
}

func (b *bucket) repetitions(rows []int, pool bool) []repetition {
	runs := make([]repetition, 0, len(rows))
	index := map[string]int{}
	for i, row := range rows {
		name := b.origins[row].Run
		if at, seen := index[name]; seen {
			runs[at] = append(runs[at], row)
			continue
		}
		if name != "" && !pool {
			index[name] = len(runs)
		}
		runs = append(runs, rows[i:i+1:i+1])
	}
	return runs
}

func (c *column) valuesOf(run repetition) []float64 {
	values := make([]float64, 0, len(run))
	for _, row := range run {
		if x := c.at(row); !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	return values
}

func (b *bucket) fill(group *record.Group, runs []repetition) {
	group.N = len(runs)
	for _, c := range b.columns {
		values := make(record.Series, len(runs))
		for i, run := range runs {
			if values[i] = c.at(run[0]); len(run) > 1 {
				values[i] = stats.Mean(c.valuesOf(run))
			}
		}
		group.Values = append(group.Values, record.Entry[record.Series]{Key: c.name, Value: values})
	}
	group.Ordered = len(runs) > 1
	named := false
	for i, run := range runs {
		o := b.origins[run[0]]
		named = named || !o.isAnonymous()
		if i > 0 {
			before := b.origins[runs[i-1][0]]
			group.Ordered = group.Ordered && (before.at != 0 && o.at > before.at || o.inOrder && o.Source == before.Source && o.seq > before.seq)
		}
	}
	if !named {
		return
	}
	group.Runs = make([]record.RunRef, len(runs))
	for i, run := range runs {
		group.Runs[i] = b.origins[run[0]].RunRef
		for _, row := range run[1:] {
			group.Runs[i].Requests += b.origins[row].Requests
			group.Runs[i].Errors += b.origins[row].Errors
		}
	}
}

func (b *bucket) carryFlags(group *record.Group, runs []repetition) {
	seen := map[[3]string]bool{}
	for _, run := range runs {
		for _, row := range run {
			for _, flag := range b.origins[row].flags {
				if key := [3]string{flag.Metric, flag.Source, flag.Message}; !seen[key] {
					seen[key] = true
					group.Flags = append(group.Flags, flag)
				}
			}
		}
	}
}

// describeStep names a sweep's step by its type and the rates that its runs measured.
func (b *bucket) describeStep(group *record.Group, runs []repetition) {
	var rates []float64
	for _, run := range runs {
		if rate, ok := b.hiddenWithRole(run[0], record.RoleAxisRate).Float(); ok {
			rates = append(rates, rate)
		}
	}
	if group.Axis == "" {
		return
	}
	group.AxisNote = b.hiddenWithRole(runs[0][0], record.RoleAxisType).String()
	if len(rates) == 0 {
		return
	}
	low, high := phrase.Number(slices.Min(rates)), phrase.Number(slices.Max(rates))
	if low != high {
		low += "–" + high
	}
	group.AxisNote += " " + low + "/s"
}

// expandRepeats puts the measurements within each process in place of their mean.
func (b *bucket) expandRepeats(group *record.Group, runs []repetition) {
	counts, expands := make([]int, len(runs)), false
	for i, run := range runs {
		counts[i] = 1
		for _, repeats := range b.origins[run[0]].repeats {
			if len(run) == 1 && len(repeats.Value) > counts[i] {
				counts[i], expands = len(repeats.Value), true
			}
		}
	}
	if !expands {
		return
	}
	for m, metric := range group.Values {
		var values record.Series
		for i, run := range runs {
			end := len(values) + counts[i]
			if repeats := b.origins[run[0]].repeats.Get(metric.Key); len(repeats) > 0 && len(run) == 1 {
				values = append(values, repeats...)
			} else {
				values = append(values, metric.Value[i])
			}
			for len(values) < end {
				values = append(values, math.NaN())
			}
		}
		group.Values[m].Value, group.N = values, len(values)
	}
	var refs []record.RunRef
	for i, ref := range group.Runs {
		refs = append(refs, slices.Repeat([]record.RunRef{ref}, counts[i])...)
	}
	group.Runs, group.Ordered = refs, group.Ordered || len(runs) == 1
	group.Flags = append(group.Flags, flagf(record.FlagWithinProcess, "",
		"the values are repeats within a process, which hide the noise between processes; run the benchmark several times and scan all the results"))
}
