package group

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unique"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// A bucket holds the records of one configuration by columns, at eight bytes a value.
type bucket struct {
	config   record.Fields
	axis     string
	inferred bool
	roles    record.Roles
	// rows counts the records. origins stays nil while all of them are bare.
	rows    int
	origins []*origin
	columns []*column
	// splitKeys are those that the first mixed flag recommends.
	splitKeys []string
}

// A column is one metric in one unit. It may be shorter than the bucket.
type column struct {
	name, unit, better string
	ungraded           bool
	// lead is the first metric of the records that have this one, and position its earliest place in them.
	lead     string
	position int
	values   []float64
}

func (c *column) at(row int) float64 {
	if row < len(c.values) {
		return c.values[row]
	}
	return math.NaN()
}

func (b *bucket) add(run *record.Run, from *origin, options *Options) {
	row := b.rows
	if b.rows++; from != bare && b.origins == nil {
		b.origins = slices.Repeat([]*origin{bare}, row)
	}
	if from != bare || b.origins != nil {
		b.origins = append(b.origins, from)
	}
	b.inferred = b.inferred || run.Inferred
	b.addRoles(run.Roles)
	if run.Axis > b.axis && !b.config.Get(run.Axis).Absent() {
		b.axis = run.Axis
	}
	if from == bare && b.appendAlike(run, row) {
		return
	}
	for i, metric := range run.Metrics {
		if run.Inferred && (slices.Contains(options.By, metric.Key) || slices.Contains(options.Also, metric.Key) || slices.Contains(options.Ignore, metric.Key)) {
			continue
		}
		c := b.column(i, metric.Key, run.Units.Get(metric.Key))
		c.position, c.better = min(c.position, i), max(c.better, run.Better.Get(metric.Key))
		if lead := run.Metrics[0].Key; c.lead == "" || lead < c.lead {
			c.lead = interned(lead)
		}
		c.ungraded = c.ungraded || slices.Contains(run.Ungraded, metric.Key)
		for len(c.values) < row {
			c.values = append(c.values, math.NaN())
		}
		c.values = append(c.values[:row], metric.Value)
	}
}

// appendAlike is a shortcut for a plain record that has exactly the bucket's metrics.
func (b *bucket) appendAlike(run *record.Run, row int) bool {
	if len(run.Metrics) != len(b.columns) || len(run.Better)+len(run.Ungraded) > 0 {
		return false
	}
	for i, c := range b.columns {
		if c.name != run.Metrics[i].Key || len(c.values) != row || c.position != i || c.unit != run.Units.Get(c.name) {
			return false
		}
	}
	for i, c := range b.columns {
		c.values = append(c.values, run.Metrics[i].Value)
	}
	return true
}

func (b *bucket) column(position int, name, unitName string) *column {
	if position < len(b.columns) && b.columns[position].name == name && b.columns[position].unit == unitName {
		return b.columns[position]
	}
	for _, c := range b.columns {
		if c.name == name && c.unit == unitName {
			return c
		}
	}
	c := &column{name: interned(name), unit: interned(unitName), position: position}
	b.columns = append(b.columns, c)
	return c
}

// interned shares one copy of a name among all buckets, which also keeps it in the processor's cache.
func interned(name string) string { return unique.Make(name).Value() }

// reconcileUnits merges the columns of one metric. Where units measure
// different things, the values stay apart, as "name (unit)".
func (b *bucket) reconcileUnits() (flags []record.Flag) {
	slices.SortFunc(b.columns, func(x, y *column) int {
		return cmp.Or(strings.Compare(x.lead, y.lead), cmp.Compare(x.position, y.position), strings.Compare(x.name, y.name), strings.Compare(y.unit, x.unit))
	})
	var merged []*column
	for _, same := range lists.Partition(b.columns, func(c *column) string { return c.name }) {
		main := same[0]
		merged = append(merged, main)
		for _, other := range same[1:] {
			if _, ok := unit.Convert(1, other.unit, main.unit); !ok {
				other.name = fmt.Sprintf("%s (%s)", other.name, cmp.Or(other.unit, "no unit"))
				merged = append(merged, other)
				flags = append(flags, flagf(record.FlagNote, "", "%s comes in units that cannot be converted, so %s is kept apart", main.name, other.name))
				continue
			}
			for len(main.values) < len(other.values) {
				main.values = append(main.values, math.NaN())
			}
			for row, x := range other.values {
				if !math.IsNaN(x) {
					main.values[row], _ = unit.Convert(x, other.unit, main.unit)
					b.convertRepeats(row, other, main)
				}
			}
		}
	}
	b.columns = merged
	return flags
}

func (b *bucket) convertRepeats(row int, from, to *column) {
	if b.origins == nil {
		return
	}
	repeats := b.origins[row].repeats.Get(from.name)
	for i, x := range repeats {
		repeats[i], _ = unit.Convert(x, from.unit, to.unit)
	}
}
