// Package pipeline runs the stages of the pipe that a filter's input has skipped.
//
// A [Collector] takes runs, groups and stats in any mix, and gives stats: it
// groups the runs as bx-group would, and grades the groups as bx-cv would. Start
// reading at [Collector.Add].
package pipeline

import (
	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/record"
)

// A Collector takes runs, groups and stats alike, and turns them all into stats.
type Collector struct {
	// Failed holds the runs that may not be averaged with others.
	Failed []*record.Run
	// Flags holds, after Values or Stats, the flags of the groups that were made
	// here. Those of groups in the input have been told by the filter that made them.
	Flags []record.Flag

	grouper *group.Grouper
	// stats holds the stats of the input, and those of its groups.
	stats []*record.Stat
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
			return false
		}
		c.grouper.Add(rec)
	case *record.Group:
		c.stats = append(c.stats, cv.Split(rec)...)
	case *record.Stat:
		c.stats = append(c.stats, rec)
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

	stats := c.stats
	for _, g := range groups {
		stats = append(stats, cv.Split(g)...)
		c.Flags = append(c.Flags, g.Flags...)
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
