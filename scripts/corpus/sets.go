package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"
)

var firstRun = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

// demoServers earn every grade between them.
var demoServers = []server{
	{model: "demo/chat-1b", version: "0.18.0", cores: 16, cost: 1, noise: 0.004},
	{model: "demo/chat-1b", version: "0.19.0", cores: 16, cost: 0.91, noise: 0.012},
	{model: "demo/chat-1b", version: "0.19.0", cores: 32, cost: 0.58, noise: 0.008},
	{model: "demo/chat-8b", version: "0.19.0", cores: 32, cost: 3.4, noise: 0.03},
}

// One run of one steady server is slow, so that the demo has an outlier to name.
const (
	outlierServer   = 2
	outlierRun      = 3
	outlierSlowdown = 1.14
)

// writeDemo writes five runs of each of the demo's servers, a day apart.
func writeDemo(dir string) error {
	random := rand.New(rand.NewPCG(7, 1))
	for i, s := range demoServers {
		for run := range 5 {
			r := report{
				server:        s,
				random:        random,
				start:         firstRun.Add(time.Duration(24*run+2*i) * time.Hour),
				concurrencies: []int{1, 4, 16},
				slowdown:      1,
			}
			if i == outlierServer && run == outlierRun {
				r.slowdown = outlierSlowdown
			}

			name := fmt.Sprintf("%s-%dc-%s/run-%d", filepath.Base(s.model), s.cores, s.version, run+1)
			if err := r.write(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeReports writes a folder for each of count runs, with ten runs of each model. With
// a size, each run is a sweep of about that many bytes. Without, it is a report of one small benchmark.
func writeReports(dir string, count, size int) error {
	const runsPerModel = 10

	random := rand.New(rand.NewPCG(7, 2))
	for i := range count {
		model := i / runsPerModel
		r := report{
			server: server{
				model:   fmt.Sprintf("demo/model-%d", model),
				version: "0.19.0",
				cores:   16,
				cost:    1 + float64(model%7),
				noise:   0.02,
			},
			random:        random,
			start:         firstRun.Add(time.Duration(i) * time.Hour),
			concurrencies: []int{8},
			slowdown:      1,
		}

		write := r.write
		if size > 0 {
			write = sweep{report: r, size: size}.write
		}

		name := fmt.Sprintf("model-%d/run-%d", model, i%runsPerModel)
		if err := write(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}
