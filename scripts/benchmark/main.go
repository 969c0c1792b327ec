//go:build unix

// Command benchmark times bx against other tools that do the same job, and
// checks that they get the same numbers. scripts/bench builds and runs it.
//
// contests.go lists what is timed, and race.go does the timing.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// options are the choices of one invocation.
type options struct {
	// dir holds the generated inputs.
	dir string
	// reports is a folder of the user's own reports, or "".
	reports string
	scale   float64
	rounds  int
	only    string
}

func main() {
	var o options
	flag.StringVar(&o.dir, "dir", "",
		"keep the generated inputs in this `folder`, and reuse them (default: a temporary one)")
	flag.StringVar(&o.reports, "reports", "",
		"use the GuideLLM reports below this `folder`, each a benchmarks.json beside a test-metadata.json, "+
			"as the large input")
	flag.Float64Var(&o.scale, "scale", 1, "multiply the size of every input by this `factor`")
	flag.IntVar(&o.rounds, "rounds", 5, "time each tool this many `times`, in turns, and take the fastest")
	flag.StringVar(&o.only, "only", "", "run just the `cases` whose names hold this text")
	flag.Parse()

	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(2)
	}
}

func run(o options) error {
	if o.dir == "" {
		temporary, err := os.MkdirTemp("", "bx-bench")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(temporary) }()
		o.dir = temporary
	}

	fmt.Printf("%s/%s, %d cores, %s, fastest of %d\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), o.rounds)
	for _, c := range contests(o) {
		if !strings.Contains(c.name, o.only) {
			continue
		}
		fmt.Printf("\n%s\n", c.name)
		if err := c.run(o.rounds); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}
