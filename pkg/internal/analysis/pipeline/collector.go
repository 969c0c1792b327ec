// Package pipeline runs the stages of the pipe that a filter's input has skipped.
//
// A [Collector] takes runs, groups and stats in any mix, and gives stats: it
// groups the runs as bx-group would, and grades the groups as bx-cv would. Start
// reading at [Collector.Add]. A [GroupFilter] stops at the groups.
package pipeline

import (
	"slices"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Collector takes runs, groups and stats alike, and turns them all into stats.
type Collector struct {
	// Failed holds the runs that may not be averaged with others. After Values or
	// Stats, their configs have the keys that were inferred.
	Failed []*record.Run
	// Flags holds, after Values or Stats, the flags of the groups that were made
	// here. Those of groups in the input have been told by the filter that made them.
	Flags []record.Flag

	grouper *group.Grouper
}

// New returns a Collector that groups runs under the options.
func New(options group.Options) *Collector {
	return &Collector{grouper: group.New(options)}
}

// Add takes a record, and reports whether it goes into the stats. The caller
// should pass on one that does not. A failed run does not, but is kept in Failed.
func (c *Collector) Add(rec record.Record) bool {
	switch rec := rec.(type) {
	case *record.Run:
		if !dataset.Usable(rec) {
			c.Failed = append(c.Failed, rec)
			c.grouper.AddFailed(rec)
			return false
		}
		c.grouper.Add(rec)
	case *record.Group, *record.Stat:
		c.grouper.AddSaved(rec)
	default:
		return false
	}
	return true
}

// Values returns all that was added as stats, of which only the values are sure to be set.
// Call either Values or Stats, once, after the last record.
func (c *Collector) Values() ([]*record.Stat, error) {
	groups, err := c.grouper.Groups()
	if err != nil {
		return nil, err
	}

	var stats []*record.Stat
	for _, rec := range c.grouper.Untouched() {
		switch rec := rec.(type) {
		case *record.Group:
			stats = append(stats, cv.Split(rec)...)
		case *record.Stat:
			stats = append(stats, rec)
		}
	}
	for _, g := range groups {
		stats = append(stats, cv.Split(g)...)
	}
	c.Flags = c.grouper.NewFlags(groups)

	if c.grouper.Regrouped() {
		slices.SortStableFunc(stats, func(a, b *record.Stat) int { return settings.Compare(a.Config, b.Config) })
	}
	return stats, nil
}

// Stats computes the stats of all that was added.
func (c *Collector) Stats(options cv.Options) ([]*record.Stat, error) {
	values, err := c.Values()
	if err != nil {
		return nil, err
	}

	// A failed run must still have the config of the runs that succeeded.
	for _, run := range c.Failed {
		if !run.Config.Get(options.Across).Absent() {
			run.Config = cv.PointOnAxis(run.Config, run.NamePattern, options.Across)
		}
	}
	return cv.Compute(values, options)
}

// StatsOfSides computes the stats of the two sides of a comparison. A key that is
// inferred on either side is taken on both, so that their configurations pair up.
// Call it in place of Stats, after the last record of both.
func StatsOfSides(old, new *Collector, options cv.Options) (oldStats, newStats []*record.Stat, err error) {
	group.Align(old.grouper, new.grouper)

	oldStats, err = old.Stats(options)
	if err != nil {
		return nil, nil, err
	}
	newStats, err = new.Stats(options)
	if err != nil {
		return nil, nil, err
	}

	addDifferingNames(oldStats, newStats)
	return oldStats, newStats, nil
}

// StatsOf computes the stats of runs and groups with the default options.
func StatsOf(runs []*record.Run, groups []*record.Group) ([]*record.Stat, error) {
	c := New(group.Options{})
	for _, run := range runs {
		c.Add(run)
	}
	for _, g := range groups {
		c.Add(g)
	}
	return c.Stats(cv.Defaults())
}
