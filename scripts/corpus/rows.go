package main

import (
	"bufio"
	"math/rand/v2"
	"time"
)

// A rowFormat spells a row from its name, its host and its three metrics.
type rowFormat struct {
	header, row string
	// isStamped puts a cell with a time before each row.
	isStamped bool
}

var (
	jsonLines = rowFormat{
		row: `{"name":"bench-%d","host":"h%d","latency":%.4f,"throughput":%.2f,"memory":%.3f}` + "\n",
	}
	table = rowFormat{
		header: "name,host,latency,throughput,memory\n",
		row:    "bench-%d,h%d,%.4f,%.2f,%.3f\n",
	}
	stampedTable = rowFormat{header: "timestamp," + table.header, row: table.row, isStamped: true}
)

// stampOf returns the time of a run, each a minute after the last.
func stampOf(run int) string {
	start := time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)
	return start.Add(time.Duration(run) * time.Minute).Format(time.RFC3339)
}

// writeRows writes rows in 1,000 groups, with three metrics that have a CV of 2%.
func writeRows(name string, format rowFormat, count int) error {
	random := rand.New(rand.NewPCG(7, 3))
	return writeFile(name, func(w *bufio.Writer) {
		put(w, "%s", format.header)
		for row := range count {
			group := random.IntN(1000)
			scale := 1 + float64(group)/500
			near := func(mean float64) float64 { return mean * scale * (1 + 0.02*random.NormFloat64()) }

			if format.isStamped {
				put(w, "%s,", stampOf(row))
			}
			put(w, format.row, group/10, group%10, near(12), near(8000), near(300))
		}
	})
}
