package scan

import (
	"errors"

	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A Skip is the error that a reader returns for a file that gives no runs and is no problem.
type Skip struct {
	Kind SkipKind
	// Why is a clause about the file, such as "it is empty".
	Why string
}

func (s *Skip) Error() string { return s.Why }

// A SkipKind tells what sort of file was passed over.
type SkipKind int

const (
	// SkipNoResults is a file that holds no results, such as a README.
	SkipNoResults SkipKind = iota
	// SkipSidecar is a file that is used, along with the results that it describes.
	SkipSidecar
	// SkipRepeat is a file that is not used, since it repeats results that are read elsewhere.
	SkipRepeat
)

// NotResult returns the [Skip] of a file that holds no results.
func NotResult(why string) error { return &Skip{Kind: SkipNoResults, Why: why} }

// Companion returns the [Skip] of a sidecar, which is read with the results that it describes.
func Companion(why string) error { return &Skip{Kind: SkipSidecar, Why: why} }

// Repeat returns the [Skip] of a file that copies, sums up or details results that are read elsewhere.
func Repeat(why string) error { return &Skip{Kind: SkipRepeat, Why: why} }

// ProblemOf words an error in the named file as a problem, with its line if it
// has one, and without credentials.
func ProblemOf(name string, err error) *record.Problem {
	if problem, ok := errors.AsType[*record.Problem](err); ok {
		return problem
	}
	if lineErr, ok := errors.AsType[*source.LineError](err); ok {
		return &record.Problem{Source: name, Line: lineErr.Line, Message: secret.Scrub(lineErr.Message)}
	}
	return &record.Problem{Source: name, Message: secret.Scrub(source.Cause(err).Error())}
}
