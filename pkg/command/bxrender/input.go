package bxrender

import (
	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/pipeline"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/internal/render/plot"
)

// read returns the records in the files that --where and --metric select.
func (c *command) read(ctx *cli.Context, files []string) (*dataset.Set, error) {
	set := &dataset.Set{}
	err := c.filter.Read(ctx, files, func(item ndjson.Item) bool {
		set.Add(item.Keep())
		return true
	})
	if err != nil {
		return nil, err
	}
	set.Tidy()

	if err := set.Where(c.where); err != nil {
		return nil, err
	}

	// For a tradeoff, --metric may name one axis, and the plot must still find the other.
	if c.plotKind != plot.Tradeoff {
		if err := set.Select(c.metrics); err != nil {
			return nil, err
		}
	}

	// The ranking must rest on what is shown, and not on all that bx-cv graded.
	if len(c.where)+len(c.metrics) > 0 {
		set.Stats = cv.WithOverall(set.Stats)
	}

	if c.report.Columns != "" {
		if err := set.CheckKey(c.report.Columns); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// awaitsStats reports whether the set has runs or groups that have not been through bx-cv.
func awaitsStats(set *dataset.Set) bool {
	return len(set.Stats) == 0 && len(set.Runs)+len(set.Groups) > 0
}

// arrangeForPlots prepares the records for drawing. Plots show stats, so a set without any first gets the stages
// that were left out. That is done on a copy, since a report still describes the records that were given.
func (c *command) arrangeForPlots(set *dataset.Set) (*plot.Data, error) {
	drawn := *set
	if len(set.Stats) == 0 {
		stats, err := pipeline.StatsOf(set.Measurements(), set.Groups)
		if err != nil {
			return nil, err
		}
		drawn.Stats = stats
	}

	data := plot.Arrange(&drawn, c.report.Columns)
	data.Chosen = c.metrics
	return data, nil
}
