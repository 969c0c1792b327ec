package plain

import (
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
)

// This file reads the exit codes, HTTP statuses and signals with which a run may end.

// The first HTTP statuses of their classes, and the first number beyond them.
const (
	httpSuccess  = 200
	httpRedirect = 300
	httpError    = 400
	httpEnd      = 600
	// highestExitCode is what a process gives for -1.
	highestExitCode = 255
)

// httpName matches the names that show a record to be about an HTTP request.
var httpName = parse.NewPattern(`(?i)(?:^|[_ .-])(?:url|uri|http)(?:[_ .-]|$)`)

// noteCode learns from a code of which kind the field's codes are.
func (f *field) noteCode(code float64) {
	isHTTP := code >= httpSuccess && code < httpEnd && code != highestExitCode
	f.heldHTTP = f.heldHTTP || isHTTP
	f.heldExitCode = f.heldExitCode || (code != 0 && !isHTTP)
}

func (c *Converter) verdictOfCode(f *field, code float64, row []Cell) verdict {
	f.noteCode(code)

	switch {
	case f.outcome == exitStyle:
		return failedIf(code != 0)
	case code == 0:
		return c.verdictOfZero(f, row)
	case code >= httpRedirect && code < httpError:
		return undecided
	}
	return failedIf(code < httpSuccess || code >= httpError || code == highestExitCode)
}

// verdictOfZero reads a status of 0, which is success for a process or for gRPC, and no answer for HTTP.
func (c *Converter) verdictOfZero(f *field, row []Cell) verdict {
	switch {
	case f.outcome == httpStyle, f.heldHTTP:
		return failed
	case f.outcome == statusStyle, f.heldExitCode:
		return succeeded
	}

	for i := range row {
		if c.fieldAt(i, row[i].Key).namesHTTP {
			return failed
		}
	}

	// It stays a setting, so that these runs are never taken for those that got 200.
	return undecided
}

// verdictOfReturn reads a number under "ret", which may also be a function's result or a reward.
func (f *field) verdictOfReturn(text string, number float64) verdict {
	if f.heldMetric || strings.Contains(text, ".") || math.Abs(number) > highestExitCode {
		return undecided
	}
	return failedIf(number != 0)
}

// fatalSignal matches the signals that end a process against its will.
var fatalSignal = parse.NewPattern(
	`^(?:(?:sig_?)?(?:kill|segv|abrt|term|bus|ill|fpe|xcpu)|sig_?(?:int|quit)|killed|terminated|aborted|` +
		`segmentation_fault)(?:_\d+)?$`)

func verdictOfSignal(words string) verdict {
	switch {
	case fatalSignal().MatchString(words):
		return failed
	case slices.Contains(emptyWords, words):
		return succeeded
	}
	return undecided
}
