package pipeline

import (
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

// Take is Add for an item of an NDJSON stream. A stream reuses the run of a
// plain object for the next one, so a run that will be kept is copied first.
func (c *Collector) Take(item ndjson.Item) bool {
	if item.Setup != nil {
		c.grouper.AddAgain(item.Setup)
		return true
	}

	run, isRun := item.Record.(*record.Run)
	if isRun && !dataset.Usable(run) {
		return c.Add(item.Keep())
	}
	return c.Add(item.Record)
}
