package main

import (
	"bufio"
	"math/rand/v2"
)

// A rowFormat spells a row from its name, its host and its three metrics.
type rowFormat struct {
	header, row string
}

var (
	jsonLines = rowFormat{
		row: `{"name":"bench-%d","host":"h%d","latency":%.4f,"throughput":%.2f,"memory":%.3f}` + "\n",
	}
	table = rowFormat{
		header: "name,host,latency,throughput,memory\n",
		row:    "bench-%d,h%d,%.4f,%.2f,%.3f\n",
	}
)

// writeRows writes rows in 1,000 groups, with three metrics that have a CV of 2%.
func writeRows(name string, format rowFormat, count int) error {
	random := rand.New(rand.NewPCG(7, 3))
	return writeFile(name, func(w *bufio.Writer) {
		put(w, "%s", format.header)
		for range count {
			group := random.IntN(1000)
			scale := 1 + float64(group)/500
			near := func(mean float64) float64 { return mean * scale * (1 + 0.02*random.NormFloat64()) }

			put(w, format.row, group/10, group%10, near(12), near(8000), near(300))
		}
	})
}

// writeWide writes JSON lines for five runs each of 20 configurations, with so many further config keys and metrics.
func writeWide(name string, keys, metrics int) error {
	const (
		configs = 20
		runs    = 5
	)

	random := rand.New(rand.NewPCG(7, 4))
	return writeFile(name, func(w *bufio.Writer) {
		for line := range configs * runs {
			config := line % configs
			put(w, `{"name":"bench-%d"`, config)
			for key := range keys {
				put(w, `,"option%d":"v%d"`, key, (config+key)%3)
			}
			for metric := range metrics {
				put(w, `,"step%d_ms":%.3f`, metric, 12*(1+0.02*random.NormFloat64()))
			}
			put(w, "}\n")
		}
	})
}
