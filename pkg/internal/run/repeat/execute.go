package repeat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strconv"
	"time"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/run/runner"
	"bx/pkg/record"
)

// The metrics of a command that is timed.
const (
	timeMetric   = "time"
	cpuMetric    = "cpu_time"
	memoryMetric = "memory"
)

// The keys that every run gets in its meta.
const (
	roundKey     = "round"
	orderSeedKey = "order_seed"
	// lineKey holds the command itself, if it has been given a name.
	lineKey = "command_line"
)

// formatName is the format of the runs that bx-run measures itself.
const formatName = "bx-run"

// warmUpRound is the number of every round that is not counted.
const warmUpRound = 0

var memoryWithheld = record.Flag{
	Type: record.FlagNote,
	Message: "memory is left out of the runs in which it was too low to tell from that of bx-run itself; " +
		"on Linux, leave out `--no-shell` to measure it",
}

var leftRunning = record.Flag{
	Type: record.FlagNote,
	Message: "the command left processes running, which are not measured and may slow later runs; " +
		"make it `wait` for them",
}

// An executor runs one command at a time, and makes records of it.
type executor struct {
	*Options
	// note tells the user something once.
	note func(message string)
	// scratch takes the stderr that is not kept. It is a file, as reading a pipe would compete with the command.
	scratch *os.File
}

func newExecutor(options *Options, note func(string)) (*executor, error) {
	scratch, err := os.CreateTemp("", temporaryPattern)
	if err != nil {
		return nil, err
	}

	// Most systems let an open file be removed, and then it goes however bx ends. The others must wait for close.
	_ = os.Remove(scratch.Name())
	return &executor{Options: options, note: note, scratch: scratch}, nil
}

// close ignores errors, since nothing in the scratch file is needed any more.
func (e *executor) close() {
	_ = e.scratch.Close()
	_ = os.Remove(e.scratch.Name())
}

// An execution is one run of a command.
type execution struct {
	*executor
	command *command
	round   int
	// workspace is nil if the output is neither kept nor read.
	workspace *workspace
	started   time.Time
}

// execute runs a command once. It returns at least one run, which may have failed, and any problems in reading.
func (e *executor) execute(ctx context.Context, c *command, round int) (records []record.Record, err error) {
	x := &execution{executor: e, command: c, round: round}

	keptAt := ""
	if e.Dir != "" && round != warmUpRound {
		keptAt = x.place()
	}
	needsOut := namesOut(c.line) || namesOut(e.Prepare)
	if keptAt != "" || needsOut || e.Read {
		x.workspace, err = newWorkspace(keptAt, needsOut)
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, x.workspace.close()) }()
	}

	records, err = x.measure(ctx)
	x.stamp(records)
	return records, err
}

// place returns the folder of the run's output. If that is not kept, the path only names the run.
func (x *execution) place() string {
	return path.Join(outputsOf(x.Dir, x.round), "command-"+strconv.Itoa(x.command.number))
}

func (x *execution) measure(ctx context.Context) ([]record.Record, error) {
	var out string
	if x.workspace != nil {
		out = x.workspace.out
	}

	x.started = time.Now()
	if x.Prepare != "" {
		prepared, err := x.run(ctx, runner.Command{Script: withOut(x.Prepare, out)})
		if err != nil {
			return nil, err
		}
		if prepared.Failure != nil {
			return x.failedRun("in --prepare, " + prepared.Failure.Error()), nil
		}
		x.started = time.Now()
	}

	toRun := x.command.toRun(out)
	if x.workspace != nil {
		toRun.Stdout = x.workspace.stdout
		toRun.Stderr = x.workspace.stderr
	}
	result, err := x.run(ctx, toRun)
	if result.LeftRunning {
		x.note("warning: " + x.command.name + ": " + leftRunning.Message)
	}

	switch {
	case err != nil:
		return nil, err
	case result.Failure != nil:
		return x.failedRun(result.Failure.Error()), nil
	case x.Read:
		return x.read()
	case x.judgesMemory() && (result.Usage == nil || result.Usage.PeakMemory == 0):
		// To judge only the runs that have a figure would be to judge only the largest.
		return nil, fmt.Errorf("cannot judge by memory, as that of %s cannot be told from the memory of bx-run; "+
			"on Linux, leave out --no-shell", x.command.name)
	}
	return x.timedRun(result), nil
}

func (x *execution) judgesMemory() bool {
	return dataset.NewPatterns(x.Judging.Metrics).Matches(memoryMetric)
}

// run runs a command under the timeout, and adds the end of its stderr to any failure.
func (x *execution) run(ctx context.Context, toRun runner.Command) (runner.Result, error) {
	toRun.Timeout = x.Timeout
	if toRun.Stderr == nil {
		if err := empty(x.scratch); err != nil {
			return runner.Result{}, err
		}
		toRun.Stderr = x.scratch
	}

	result, err := toRun.Run(ctx)
	switch {
	case err != nil:
	case result.Failure != nil:
		result.Failure = errors.New(x.explain(result.Failure.Error(), toRun.Stderr))
	default:
		result.Failure = x.partialFailure(toRun.Script, toRun.Stderr)
	}
	return result, err
}

// empty discards what has been written to a file.
func empty(file *os.File) error {
	written, err := file.Seek(0, io.SeekCurrent)
	if err != nil || written == 0 {
		return err
	}
	if err := file.Truncate(0); err != nil {
		return err
	}
	_, err = file.Seek(0, io.SeekStart)
	return err
}

func (x *execution) newRun() *record.Run {
	return &record.Run{Format: formatName, Source: x.place(), Status: record.StatusOK}
}

func (x *execution) failedRun(reason string) []record.Record {
	run := x.newRun()
	scan.Fail(run, "%s", reason)
	return []record.Record{run}
}

// timedRun returns the run of a command that succeeded. Only its time is graded.
func (x *execution) timedRun(result runner.Result) []record.Record {
	run := x.newRun()
	run.AddMetric(timeMetric, result.Elapsed.Seconds(), "s")
	if result.LeftRunning {
		run.Flags = append(run.Flags, leftRunning)
	}
	if result.Usage == nil {
		return []record.Record{run}
	}

	run.AddMetric(cpuMetric, result.Usage.CPU.Seconds(), "s")
	run.Ungraded = []string{cpuMetric}

	if result.Usage.PeakMemory > 0 {
		run.AddMetric(memoryMetric, float64(result.Usage.PeakMemory), "B")
		run.Ungraded = append(run.Ungraded, memoryMetric)
	} else {
		run.Flags = append(run.Flags, memoryWithheld)
	}
	return []record.Record{run}
}

// stamp says in each run which command and round it is of.
func (x *execution) stamp(records []record.Record) {
	started := parse.Stamp(x.started)
	for _, rec := range records {
		run, isRun := rec.(*record.Run)
		if !isRun {
			continue
		}

		// What one process writes to one file is one run, however many records it has.
		run.Run = scan.ID(started, x.place(), cmp.Or(run.Folder, run.Source))
		run.Time = cmp.Or(run.Time, started)

		// The runs of one file may share their slices.
		run.Config = slices.Clone(run.Config)
		run.Meta = slices.Clone(run.Meta)
		run.Roles = slices.Clone(run.Roles)
		x.setCommand(run)

		setPerRun(run, roundKey, record.Number(float64(x.round)))
		setPerRun(run, orderSeedKey, record.Number(float64(x.Seed)))
		if len(x.Names) > 0 {
			setPerRun(run, lineKey, record.Text(x.command.shownLine))
		}
	}
}

// setCommand puts the command first in a run's config. A setting of the same name is kept under another.
func (x *execution) setCommand(run *record.Run) {
	var config record.Fields
	config.Set(commandKey, record.Text(x.command.name))

	for _, field := range run.Config {
		if field.Key == commandKey {
			field.Key = "param_" + commandKey
		}
		config.Set(field.Key, field.Value)
	}
	run.Config = config
	run.Roles.Set(commandKey, record.RoleCase)
}

func setPerRun(run *record.Run, key string, value record.Value) {
	run.Meta.Set(key, value)

	// A role goes by the key's name, so it would pass to a setting that is called the same.
	if run.Config.Get(key).Absent() {
		run.Roles.Set(key, record.RolePerRun)
	}
}
