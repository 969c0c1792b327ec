package repeat

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/diff"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// The number of rounds, or the most, where the user gives none.
const (
	defaultRuns         = 10
	defaultGateMax      = 30
	defaultPrecisionMax = 100
)

// Options are the choices in repeating commands. A number that is 0 was not given.
type Options struct {
	// Commands are lines for the shell. The first is a gate's base.
	Commands []string
	// Names, if there are any, stand for the commands in the records.
	Names []string
	// NoShell has each command split into words and started directly.
	NoShell bool
	// Prepare is a line for the shell that is run before every run, and is not timed.
	Prepare string
	// Timeout limits each run, and each use of Prepare.
	Timeout time.Duration
	// Warmup is the number of rounds that come first and are not counted.
	Warmup int
	// Seed decides the order of the commands in each round.
	Seed int

	// Read takes the metrics from what the commands write, in place of timing them.
	Read bool
	// All has Read take the metrics that a scan leaves out by default.
	All    bool
	Limits source.Limits

	// Runs is the number of rounds. Precision and Judging.Gate are the other two rules for stopping.
	Runs int
	// Precision is the half-width, in percent, that the interval of each mean is to reach.
	Precision float64
	// Judging holds the choices of a gate. Its Metrics, Accept and MaxFailures apply to a precision too.
	Judging diff.Options
	// MaxRuns is the most rounds for a precision or a gate.
	MaxRuns int
	// Budget limits the time of this call, under any rule.
	Budget time.Duration

	// Dir, unless it is "", is where rounds and outputs are kept.
	Dir string

	// Emit takes the records of each round, and must not change them.
	Emit func([]record.Record) error
	// Say tells the user something, in one line.
	Say func(format string, args ...any)
	// Progress, unless it is nil, shows a status line.
	Progress func(status string)
}

// Defaults returns the options that apply when no flag is given.
func Defaults() Options {
	return Options{Judging: diff.Defaults(), Limits: source.DefaultLimits()}
}

// check refuses options that contradict each other, or that could never give an answer.
func (o *Options) check() error {
	switch {
	case len(o.Commands) == 0:
		return errors.New("name at least one command, in quotes, as in `bx-run 'sleep 0.1'`")
	case len(o.Names) > 0 && len(o.Names) != len(o.Commands):
		return fmt.Errorf("--name gives %s for %s",
			phrase.Count(len(o.Names), "name"), phrase.Count(len(o.Commands), "command"))
	case o.All && !o.Read:
		return errors.New("--all needs --read")
	}
	return cmp.Or(o.checkRule(), o.checkMetrics())
}

func (o *Options) checkRule() error {
	isGate := o.Judging.Gate
	isPrecision := o.Precision > 0

	switch {
	case isGate && isPrecision:
		return errors.New("--gate and --precision are two rules for stopping; give one")
	case o.Runs > 0 && (isGate || isPrecision):
		return errors.New("--gate and --precision choose the number of runs; limit it with --max-runs, not --runs")
	case o.MaxRuns > 0 && !isGate && !isPrecision:
		return errors.New("--max-runs needs --gate or --precision; for a fixed number, give --runs")
	case len(o.Judging.Metrics) > 0 && !isGate && !isPrecision:
		return errors.New("--metric needs --gate or --precision, as it chooses what they judge")
	case isGate && len(o.Commands) < 2:
		return errors.New("--gate needs at least two commands, of which the first is the base")
	case isGate && o.mostRounds() < firstLook:
		return fmt.Errorf("--gate needs a --max-runs of at least %d", firstLook)
	case isPrecision && o.mostRounds() < minPrecisionRounds:
		return fmt.Errorf("--precision needs a --max-runs of at least %d", minPrecisionRounds)
	}
	return nil
}

// checkMetrics finds a misspelt --metric before anything is run. That cannot be done for metrics that are read.
func (o *Options) checkMetrics() error {
	if o.Read {
		return nil
	}

	patterns := dataset.NewPatterns(o.Judging.Metrics)
	for _, metric := range []string{timeMetric, cpuMetric, memoryMetric} {
		patterns.Matches(metric)
	}
	return patterns.Unused("metric")
}

// mostRounds returns the number of rounds after which every rule stops.
func (o *Options) mostRounds() int {
	switch {
	case o.Judging.Gate:
		return cmp.Or(o.MaxRuns, defaultGateMax)
	case o.Precision > 0:
		return cmp.Or(o.MaxRuns, defaultPrecisionMax)
	}
	return cmp.Or(o.Runs, defaultRuns)
}

// judgedMetrics returns the patterns of the metrics that decide when to stop. None means those that were read.
func (o *Options) judgedMetrics() []string {
	if len(o.Judging.Metrics) == 0 && !o.Read {
		return []string{timeMetric}
	}
	return o.Judging.Metrics
}
