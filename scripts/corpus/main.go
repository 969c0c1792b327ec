// Command corpus writes invented benchmark results: the demo in testdata, and
// the large inputs of scripts/bench. The same arguments give the same bytes.
//
//	corpus demo DIR
//	corpus reports DIR FILES MEGABYTES-EACH
//	corpus folders DIR COUNT
//	corpus plain FILE LINES
//	corpus table FILE ROWS
//	corpus stamped FILE ROWS
//	corpus objects DIR COUNT
//	corpus wide FILE KEYS METRICS
//	corpus nested FILE KEYS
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
	kind, path := args[0], args[1]

	var sizes []float64
	for _, arg := range args[2:] {
		size, err := strconv.ParseFloat(arg, 64)
		if err != nil {
			return err
		}
		sizes = append(sizes, size)
	}

	switch {
	case kind == "demo" && len(sizes) == 0:
		return writeDemo(path)
	case kind == "reports" && len(sizes) == 2:
		return writeReports(path, int(sizes[0]), int(sizes[1]*1e6))
	case kind == "folders" && len(sizes) == 1:
		return writeReports(path, int(sizes[0]), 0)
	case kind == "plain" && len(sizes) == 1:
		return writeRows(path, jsonLines, int(sizes[0]))
	case kind == "table" && len(sizes) == 1:
		return writeRows(path, table, int(sizes[0]))
	case kind == "stamped" && len(sizes) == 1:
		return writeRows(path, stampedTable, int(sizes[0]))
	case kind == "objects" && len(sizes) == 1:
		return writeObjects(path, int(sizes[0]))
	case kind == "nested" && len(sizes) == 1:
		return writeNested(path, int(sizes[0]))
	case kind == "wide" && len(sizes) == 2:
		return writeWide(path, int(sizes[0]), int(sizes[1]))
	}
	return fmt.Errorf("there is no kind %q that takes %d sizes", kind, len(sizes))
}
