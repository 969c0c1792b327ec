package group

import (
	"hash/maphash"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A draft is a group while it is being made of a bucket.
type draft struct {
	*bucket
	options *rules
	group   *record.Group
	// runs holds the bucket's rows in order and without copies, run by run.
	runs []runRows
	// differing holds the hidden keys in which any two of those rows differ.
	differing []string
	// splitKeys are the keys that the first mixed flag recommends splitting by.
	splitKeys []string
}

// A runRows lists the rows that count as one run. Most runs have one row, but a
// job may have one for each of its processes.
type runRows []int

// finish makes the bucket's group and runs every check on it.
func (b *bucket) finish(options *rules) *draft {
	d := &draft{bucket: b, options: options, group: &record.Group{}}
	b.reconcileUnits()
	d.describeConfig()
	d.describeMetrics()

	// Bare rows have nothing to be ordered, joined or checked by.
	if b.origins == nil {
		d.takeColumns()
		return d
	}

	for _, row := range b.order {
		d.raise(options.copyFlags[b.origins[row]]...)
	}
	d.gatherRuns(b.order)
	d.differing = differingKeys(lists.Map(b.order, b.originAt))

	d.describeMeta()
	d.setValues()
	d.setRunRefs()
	d.describeEachRun()
	d.group.Grouping = options.describe(b.found)
	d.group.Ordered = d.isOrdered()
	d.group.AxisNote = d.axisNote()
	d.carryFlags()

	// The order of these checks matters: Options.Split follows the first that finds the group mixed.
	d.flagHiddenSettings()
	d.flagPlaces()
	d.flagUnlikeParts()
	d.flagLookAlikes()
	d.flagUnequalWork()
	d.flagMissingTimes()
	d.flagMixedScales()

	if options.pools() || len(d.runs) == 1 {
		d.expandRepeats()
	}

	// A saved group may have brought a flag that was raised again here.
	d.group.Flags = lists.Distinct(d.group.Flags)
	return d
}

// raise adds flags to the group.
func (d *draft) raise(flags ...record.Flag) {
	d.group.Flags = append(d.group.Flags, flags...)
}

// originOf returns the origin of a run's first record, which stands for the run.
func (d *draft) originOf(run runRows) *origin {
	return d.origins[run[0]]
}

func (d *draft) describeConfig() {
	d.group.Config = settings.AxisLast(d.config, d.axis)
	d.group.Axis = d.axis
	d.group.NamePattern = d.namePattern
	d.group.Roles = settings.RolesOf(d.group.Config, d.roles)
}

func (d *draft) describeMetrics() {
	for _, c := range d.columns {
		if c.unit != "" {
			d.group.Units = append(d.group.Units, record.Entry[string]{Key: c.name, Value: c.unit})
		}
		if c.better != "" {
			d.group.Better = append(d.group.Better, record.Entry[string]{Key: c.name, Value: c.better})
		}
		if c.ungraded {
			d.group.Ungraded = append(d.group.Ungraded, c.name)
		}
		if c.note != "" {
			d.raise(record.Flag{Type: record.FlagNote, Message: c.note})
		}
		if c.exact {
			d.group.Exact = append(d.group.Exact, c.name)
		}
	}
}

// takeColumns makes each row a run, in the order added. It does not copy the values, which may be millions.
func (d *draft) takeColumns() {
	d.group.N = d.rowCount
	for _, c := range d.columns {
		d.addSeries(c.name, padded(c.values, d.rowCount))
	}
}

func (d *draft) addSeries(metric string, values record.Series) {
	d.group.Values = append(d.group.Values, record.Entry[record.Series]{Key: metric, Value: values})
}

// gatherRuns joins the rows that name the same run, unless Options.Pool keeps them apart.
func (d *draft) gatherRuns(rows []int) {
	d.runs = make([]runRows, 0, len(rows))
	seed := maphash.MakeSeed()
	hashOfName := func(row int) uint64 { return maphash.String(seed, d.origins[row].Run) }
	mayJoin := !d.options.pools() && !allDiffer(rows, hashOfName)

	indexOf := map[string]int{}
	for i, row := range rows {
		name := d.origins[row].runName()
		if index, seen := indexOf[name]; seen {
			d.runs[index] = append(d.runs[index], row)
			continue
		}

		if name != "" && mayJoin {
			indexOf[name] = len(d.runs)
		}
		// A new run borrows its one row from rows. Clipping makes a later append copy it.
		d.runs = append(d.runs, slices.Clip(rows[i:i+1]))
	}
}

// setValues gives each metric one value for each run: the mean over the run's rows.
func (d *draft) setValues() {
	if d.hasARunForEachRow() {
		d.takeColumns()
		return
	}

	d.group.N = len(d.runs)
	for _, c := range d.columns {
		values := make(record.Series, len(d.runs))
		for i, run := range d.runs {
			if len(run) == 1 {
				values[i] = c.at(run[0])
			} else {
				values[i] = stats.Mean(c.valuesIn(run))
			}
		}
		d.addSeries(c.name, values)
	}
}

// hasARunForEachRow reports whether the runs are just the rows, in the order added.
func (d *draft) hasARunForEachRow() bool {
	return len(d.runs) == d.rowCount && slices.IsSorted(d.order)
}

// setRunRefs says where each value came from, unless no run has a name, a file or a count of requests.
func (d *draft) setRunRefs() {
	hasDetails := func(run runRows) bool {
		from := d.originOf(run)
		return !from.isAnonymous() || from.Requests > 0
	}
	if !slices.ContainsFunc(d.runs, hasDetails) {
		return
	}

	d.group.Runs = make([]record.RunRef, len(d.runs))
	for i, run := range d.runs {
		ref := d.originOf(run).ref()
		for _, row := range run[1:] {
			from := d.origins[row]
			isSavedAgain := from.Source == ref.Source && (from.saved != nil || d.originOf(run).saved != nil)
			if !isSavedAgain {
				ref.Requests += from.Requests
				ref.Errors += from.Errors
			}
		}
		ref.WholeFolder = d.options.folderOf(d.originOf(run)) != ""
		d.group.Runs[i] = ref
	}
}

// axisNote describes the group's point of the axis by its type and the rates
// that its runs measured, as in "constant 4.10–4.25/s".
func (d *draft) axisNote() string {
	if d.axis == "" {
		return ""
	}
	pointType := d.hiddenWithRole(d.runs[0][0], record.RoleAxisType).String()

	var rates []float64
	for _, run := range d.runs {
		if rate, ok := d.hiddenWithRole(run[0], record.RoleAxisRate).Float(); ok {
			rates = append(rates, rate)
		}
	}
	if len(rates) == 0 {
		return pointType
	}

	low := phrase.Number(slices.Min(rates))
	high := phrase.Number(slices.Max(rates))
	if low == high {
		return pointType + " " + low + "/s"
	}
	return pointType + " " + low + "–" + high + "/s"
}

// carryFlags passes the records' own flags on to the group, each once.
func (d *draft) carryFlags() {
	type flagKey struct{ metric, source, message string }
	seen := map[flagKey]bool{}

	for _, run := range d.runs {
		for _, row := range run {
			for _, flag := range d.origins[row].flags {
				key := flagKey{metric: flag.Metric, source: flag.Source, message: flag.Message}
				if !seen[key] {
					seen[key] = true
					d.raise(flag)
				}
			}
		}
	}
}
