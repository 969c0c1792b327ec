package sweep

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/format"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/run/runner"
	"bx/pkg/record"
)

// placeholder stands for the value in a command.
const placeholder = "{}"

// By default a sweep is one of powersched's: it varies the rate at which jobs arrive, to cover a range of occupancy.
const (
	defaultKey    = "lambda"
	defaultMetric = "occupancy"
)

// validKey matches the keys that are safe in the name of a file.
var validKey = regexp.MustCompile(`^\w[\w.-]*$`)

// Options describe a sweep. Start from [Defaults].
type Options struct {
	// Command is the program and its arguments, with "{}" wherever the value goes.
	Command []string
	// Timeout limits each run of the command. 0 means that there is no limit.
	Timeout time.Duration
	// Dir is the folder for the logs.
	Dir string

	// Key is the config key that holds the value in each run.
	Key      string
	Schedule Schedule
	// Metric steers the search. It is not used if the schedule lists its values.
	Metric string
	// BoundsGiven says that the user chose the schedule's Min or Max.
	BoundsGiven bool

	// Reading and Limits say how the logs are read.
	Reading format.Options
	Limits  source.Limits

	// Emit takes the records of each value as soon as there are any.
	Emit func([]record.Record) error
	// Say takes messages for the user.
	Say func(format string, args ...any)
}

// Defaults returns the options that apply where the user gives none.
func Defaults() Options {
	return Options{Key: defaultKey, Metric: defaultMetric, Schedule: defaultSchedule()}
}

// check refuses options that cannot work, before anything is run or written.
func (o *Options) check() error {
	if o.Dir == "" {
		return errors.New("name a folder for the logs with --out")
	}
	if !validKey.MatchString(o.Key) {
		return errors.New("--key must be a name of letters, digits, dots, dashes and underscores")
	}

	// The default bounds suit lambda, and say nothing about the listed values of another key.
	boundsApply := o.Key == defaultKey || o.BoundsGiven
	if err := errors.Join(o.Reading.Check(), o.Schedule.check(boundsApply)); err != nil {
		return err
	}

	if !slices.ContainsFunc(o.Command, hasPlaceholder) {
		return errors.New("give a command after --, with {} where the value goes")
	}
	program := o.Command[0]
	if hasPlaceholder(program) {
		// Each value has a program of its own, which is looked for in its turn.
		return nil
	}
	return runner.CheckProgram(program)
}

// commandFor returns the command with the value in place of every placeholder.
func (o *Options) commandFor(value record.Value) runner.Command {
	args := lists.Map(o.Command, func(arg string) string {
		return strings.ReplaceAll(arg, placeholder, value.String())
	})
	return runner.Command{Args: args, Timeout: o.Timeout}
}

func hasPlaceholder(arg string) bool {
	return strings.Contains(arg, placeholder)
}
