// Command corpus writes invented benchmark results: the demo in testdata, and
// the large inputs of scripts/bench. The same arguments give the same bytes.
//
//	corpus demo DIR
//	corpus reports DIR FILES MEGABYTES-EACH
//	corpus folders DIR COUNT
//	corpus plain FILE LINES
package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "corpus:", err)
		os.Exit(2)
	}
}

func run(args []string) error {
	if len(args) < 2 {
		return errors.New("want a kind and a path")
	}
	numbers := make([]float64, 2)
	for i, arg := range args[2:min(len(args), 4)] {
		var err error
		if numbers[i], err = strconv.ParseFloat(arg, 64); err != nil {
			return err
		}
	}
	switch args[0] {
	case "demo":
		return writeDemo(args[1])
	case "reports":
		return writeReports(args[1], int(numbers[0]), int(numbers[1]*1e6))
	case "folders":
		return writeReports(args[1], int(numbers[0]), 0)
	case "plain":
		return writePlain(args[1], int(numbers[0]))
	}
	return fmt.Errorf("unknown kind %q", args[0])
}
