package cli

import (
	"errors"
	"fmt"
	"math"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Rules are the flags with which every command judges its input.
type Rules struct {
	// Strict makes any problem an error.
	Strict bool
	// AllowEmpty accepts input without a usable record.
	AllowEmpty bool
	Limits     source.Limits
}

// Flags sets the defaults, and returns the flags that change them.
func (r *Rules) Flags() []Flag {
	r.Limits = source.DefaultLimits()
	return []Flag{
		Bool(&r.Strict, "strict", "exit 2 if anything could not be read"),
		Bool(&r.AllowEmpty, "allow-empty", "accept input without a usable record"),
		Size(&r.Limits.Size, "max-size", "refuse a file that decompresses to more than `SIZE`"),
		Size(&r.Limits.Value, "max-value", "refuse a line or kept JSON value larger than `SIZE`"),
		Size(&r.Limits.Window, "max-window", "refuse a zstd window larger than `SIZE`"),
		Int(&r.Limits.Keys, "max-keys", "refuse a record with more than `N` config keys", 1, math.MaxInt32),
	}
}

// Judge returns the error, if any, for input with so many usable records and problems.
// first is the first of the problems, if there are any.
func (r *Rules) Judge(usable, problems int, first *record.Problem) error {
	counted := phrase.Count(problems, "problem")
	switch {
	case r.Strict && problems > 0:
		return fmt.Errorf("--strict: %s, the first at %s", counted, first.Place())
	case usable > 0 || r.AllowEmpty:
		return nil
	case problems > 0:
		return fmt.Errorf("no usable record in the input, only %s, the first at %s", counted, first.Place())
	}
	return errors.New("no usable record in the input; --allow-empty accepts that")
}
