package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"path/filepath"
)

// The files with many keys have so many configurations, and so many runs of each.
const (
	wideConfigs = 20
	wideRuns    = 5
)

// writeWide writes JSON lines for runs with so many further config keys and metrics.
func writeWide(name string, keys, metrics int) error {
	random := rand.New(rand.NewPCG(7, 4))
	return writeFile(name, func(w *bufio.Writer) {
		for line := range wideConfigs * wideRuns {
			config := line % wideConfigs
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

// writeNested writes JSON lines whose settings are numbers in a part of their own, which bx-group must sift.
func writeNested(name string, keys int) error {
	random := rand.New(rand.NewPCG(7, 5))
	return writeFile(name, func(w *bufio.Writer) {
		for line := range wideConfigs * wideRuns {
			config := line % wideConfigs
			put(w, `{"config":{"threads":%d`, 1+config)
			for key := range keys - 1 {
				put(w, `,"option%d":%d`, key, (config+key)%3)
			}
			put(w, `},"metrics":{"latency_ms":%.3f}}`+"\n", 12*(1+0.02*random.NormFloat64()))
		}
	})
}

// ownResult is what a user's script may write of one run, given its name, its time and five measurements.
const ownResult = `{"name": "bench-%d", "timestamp": %q, "config": {"threads": 8, "batch_size": 4, "dtype": "bf16"}, ` +
	`"system": {"host": "node1", "kernel": "6.1"}, "metrics": {"latency_ms": {"mean": %.4f, "p50": %.4f, "p99": %.4f}, ` +
	`"throughput": %.2f, "memory_bytes": %.0f}}` + "\n"

// writeObjects writes a file for each run, and a folder for each ten.
func writeObjects(dir string, count int) error {
	const runs = 10

	random := rand.New(rand.NewPCG(7, 6))
	near := func(mean float64) float64 { return mean * (1 + 0.02*random.NormFloat64()) }
	for i := range count {
		name := filepath.Join(dir, fmt.Sprintf("bench-%d", i/runs), fmt.Sprintf("run%d.json", i%runs))
		err := writeFile(name, func(w *bufio.Writer) {
			put(w, ownResult, i/runs, stampOf(i), near(12), near(11), near(30), near(8000), near(3e8))
		})
		if err != nil {
			return err
		}
	}
	return nil
}
