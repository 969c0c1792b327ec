//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/record"
)

// check returns an error if a peer gets other CVs than bx.
func (c contest) check(entrants []entrant) error {
	if !slices.ContainsFunc(entrants, func(e entrant) bool { return e.printsCVs }) {
		return nil
	}
	want, err := c.cvsOfBX()
	if err != nil {
		return err
	}

	for _, peer := range entrants {
		if !peer.printsCVs {
			continue
		}
		var out strings.Builder
		if _, err := peer.pipeline.run(&out); err != nil {
			return err
		}
		got := numbersIn(out.String())
		if !agree(got, want) {
			return fmt.Errorf("%s gets other numbers than bx: %d CVs against %d", peer.name, len(got), len(want))
		}
	}
	return nil
}

func (c contest) cvsOfBX() ([]float64, error) {
	// With one metric, and without its values and runs, this process stays small.
	// So then do the children of later contests.
	trimmed := c.toStats.then(
		[]string{"grep", "-F", `"metric":"` + c.metric + `"`},
		[]string{"sed", "-E", `s/,"(runs|values)":.*/}/`},
	)
	var out bytes.Buffer
	if _, err := trimmed.run(&out); err != nil {
		return nil, err
	}

	var cvs []float64
	for line := range bytes.Lines(out.Bytes()) {
		rec, err := record.Decode(line)
		if err != nil {
			return nil, err
		}
		stat, isStat := rec.(*record.Stat)
		if isStat && stat.Metric == c.metric && stat.CV != nil {
			cvs = append(cvs, *stat.CV)
		}
	}
	return cvs, nil
}

// numbersIn returns the words of the text that are numbers.
func numbersIn(text string) []float64 {
	var numbers []float64
	for word := range strings.FieldsSeq(text) {
		if x, err := strconv.ParseFloat(word, 64); err == nil {
			numbers = append(numbers, x)
		}
	}
	return numbers
}

// agree reports whether two lists hold the same CVs to six digits, in any order. Empty lists prove nothing.
func agree(got, want []float64) bool {
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-6*b+1e-9 }
	got = slices.Sorted(slices.Values(got))
	want = slices.Sorted(slices.Values(want))
	return len(want) > 0 && slices.EqualFunc(got, want, near)
}
