//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestPeersMustAgreeOnEveryCV(t *testing.T) {
	want := []float64{1.5, 2.25}
	for output, agrees := range map[string]bool{
		"2.25\n1.5\n":      true,
		"1.5000001 2.25\n": true,
		"1.5\n":            false,
		"1.5\n2.26\n":      false,
		"":                 false,
	} {
		if got := agree(numbersIn(output), want); got != agrees {
			t.Errorf("agree(%q) = %v, want %v", output, got, agrees)
		}
	}
	if agree(nil, nil) {
		t.Error("two tools that print nothing agree")
	}
}

func TestPipelineJoinsItsCommands(t *testing.T) {
	var out strings.Builder
	spent, err := pipeline{{"echo", "abc"}, {"tr", "a", "x"}}.run(&out)
	if err != nil || out.String() != "xbc\n" || len(spent.peaks) != 2 {
		t.Errorf("got %q, %d peaks and error %v", out.String(), len(spent.peaks), err)
	}
}

func TestPipelineReportsAFailureBeforeItsEnd(t *testing.T) {
	if _, err := (pipeline{{"false"}, {"cat"}}).run(nil); err == nil {
		t.Error("the first command failed unnoticed")
	}
}
