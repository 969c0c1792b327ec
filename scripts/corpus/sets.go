package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"
)

var firstRun = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

// writeDemo writes four setups that between them earn every grade, one of them through a single bad run.
func writeDemo(dir string) error {
	random := rand.New(rand.NewPCG(7, 1))
	for i, s := range []server{
		{"demo/chat-1b", "0.18.0", 16, 1, 0.004},
		{"demo/chat-1b", "0.19.0", 16, 0.91, 0.012},
		{"demo/chat-1b", "0.19.0", 32, 0.58, 0.008},
		{"demo/chat-8b", "0.19.0", 32, 3.4, 0.03},
	} {
		for run := range 5 {
			r := report{server: s, start: firstRun.Add(time.Duration(24*run+2*i) * time.Hour), streams: []int{1, 4, 16}, slowdown: 1}
			if i == 2 && run == 3 {
				r.slowdown = 1.14
			}
			name := fmt.Sprintf("%s-%dc-%s/run-%d", filepath.Base(s.model), s.cores, s.version, run+1)
			if err := r.write(filepath.Join(dir, name), random); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeReports writes a folder for each run, with ten runs of each setup.
func writeReports(dir string, count, bulk int) error {
	random := rand.New(rand.NewPCG(7, 2))
	for i := range count {
		s := server{fmt.Sprintf("demo/model-%d", i/10), "0.19.0", 16, 1 + float64(i/10%7), 0.02}
		r := report{server: s, start: firstRun.Add(time.Duration(i) * time.Hour), streams: []int{8}, slowdown: 1, bulk: bulk, full: bulk > 0}
		if err := r.write(filepath.Join(dir, fmt.Sprintf("model-%d/run-%d", i/10, i%10)), random); err != nil {
			return err
		}
	}
	return nil
}

// writePlain writes JSON lines in 1,000 groups, with three metrics each.
func writePlain(name string, lines int) error {
	random := rand.New(rand.NewPCG(7, 3))
	return writeFile(name, func(w *bufio.Writer) {
		for range lines {
			g := random.IntN(1000)
			value := func(mean float64) float64 { return mean * (1 + float64(g)/500) * (1 + 0.02*random.NormFloat64()) }
			put(w, `{"name":"bench-%d","host":"h%d","latency":%.4f,"throughput":%.2f,"memory":%.3f}`+"\n", g/10, g%10, value(12), value(8000), value(300))
		}
	})
}
