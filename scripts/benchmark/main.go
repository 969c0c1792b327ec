//go:build unix

// Command benchmark times bx's whole pipeline against other tools that do the
// same job, after checking that they get the same numbers. scripts/bench builds and runs it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

func main() {
	var s suite
	flag.StringVar(&s.dir, "dir", "", "keep the generated inputs in this `folder`, and reuse them (default: a temporary one)")
	flag.StringVar(&s.reports, "reports", "", "use the GuideLLM reports below this `folder`, each a benchmarks.json beside a test-metadata.json, as the large input")
	flag.Float64Var(&s.scale, "scale", 1, "multiply the size of every input by this `factor`")
	flag.IntVar(&s.rounds, "rounds", 5, "time each tool this many `times`, in turns, and take the fastest")
	only := flag.String("only", "", "run just the `cases` whose names hold this text")
	flag.Parse()
	if err := s.run(*only); err != nil {
		log.Fatal(err)
	}
}

func (s *suite) run(only string) (err error) {
	if s.dir == "" {
		if s.dir, err = os.MkdirTemp("", "bx-bench"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(s.dir) }()
	}
	fmt.Printf("%s/%s, %d cores, %s, fastest of %d\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), s.rounds)
	for _, c := range s.cases() {
		if !strings.Contains(c.name, only) {
			continue
		}
		fmt.Printf("\n%s\n", c.name)
		if _, err := exec.LookPath(c.needs); c.needs != "" && err != nil {
			fmt.Printf("  skipped: %s is not installed\n", c.needs)
			continue
		}
		if err := c.prepare(); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		if err := c.race(s.rounds); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}
