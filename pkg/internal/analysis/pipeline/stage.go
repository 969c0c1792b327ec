// Package pipeline runs the stages of the pipe that a filter's input has skipped.
package pipeline

import (
	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

// A Collector takes runs, groups and stats alike.
type Collector struct {
	// Failed holds the failed runs, which are noted but not taken.
	Failed []*record.Run
	// Flags holds, after Stats, the flags of the groups that were made here.
	Flags []record.Flag

	grouper *group.Grouper
	stats   []*record.Stat
}

// New returns a Collector that groups runs under the options.
func New(options group.Options) *Collector { return &Collector{grouper: group.New(options)} }

// Take reports whether the record is one that stats are made of.
func (c *Collector) Take(item ndjson.Item) bool {
	switch rec := item.Record.(type) {
	case *record.Run:
		if !dataset.Usable(rec) {
			c.Failed = append(c.Failed, item.Keep().(*record.Run))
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

// Values returns all that was taken as stats, of which only the values are sure to be set.
func (c *Collector) Values() ([]*record.Stat, error) {
	groups, err := c.grouper.Groups()
	if err != nil {
		return nil, err
	}
	stats := c.stats
	for _, g := range groups {
		stats, c.Flags = append(stats, cv.Split(g)...), append(c.Flags, g.Flags...)
	}
	return stats, nil
}

// Stats computes the stats of all that was taken.
func (c *Collector) Stats(options cv.Options) ([]*record.Stat, error) {
	values, err := c.Values()
	if err != nil {
		return nil, err
	}
	return cv.Compute(values, options)
}

// StatsOf runs both stages with their defaults.
func StatsOf(runs []*record.Run, groups []*record.Group) ([]*record.Stat, error) {
	c := New(group.Options{})
	for _, run := range runs {
		c.Take(ndjson.Item{Record: run})
	}
	for _, g := range groups {
		c.Take(ndjson.Item{Record: g})
	}
	return c.Stats(cv.Defaults())
}
