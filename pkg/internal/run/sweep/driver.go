package sweep

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bx/pkg/internal/base/atomicfile"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A Driver runs the command of one sweep.
type Driver struct {
	// Command has "{}" wherever the value goes.
	Command []string
	Dir     string
	// Key is the swept config key; Metric steers the schedule, if it is set.
	Key, Metric string
	Timeout     time.Duration
	Read        scan.Func
	Limits      source.Limits
	// Emit takes the records of each value, and Say what the user should know.
	Emit func([]record.Record) error
	Say  func(format string, args ...any)

	count int
}

// Prepare makes the folder, and warns if its logs are of another command.
func (d *Driver) Prepare() error {
	if !slices.ContainsFunc(d.Command, func(arg string) bool { return strings.Contains(arg, "{}") }) {
		return errors.New("give a command after --, with {} where the value goes")
	}
	if _, err := exec.LookPath(d.Command[0]); err != nil && !strings.Contains(d.Command[0], "{}") {
		return fmt.Errorf("cannot run %s: %w", d.Command[0], errors.Unwrap(err))
	}
	if err := os.MkdirAll(d.Dir, 0o777); err != nil {
		return err
	}
	// Only a digest is kept, as a command may hold credentials.
	name, digest := filepath.Join(d.Dir, "command.sha256"), fmt.Appendf(nil, "%x\n", sha256.Sum256([]byte(strings.Join(d.Command, "\x00"))))
	earlier, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return atomicfile.Write(name, digest)
	}
	if err == nil && !bytes.Equal(earlier, digest) {
		d.Say("warning: %s was started with another command, and its finished logs are reused", d.Dir)
	}
	return err
}

// Run runs the command for one value, unless its log is there already, and returns the steering metric.
func (d *Driver) Run(ctx context.Context, value float64) (float64, error) {
	d.count++
	text := record.Number(value).String()
	stem, label := filepath.Join(d.Dir, d.Key+"_"+text), fmt.Sprintf("[%d] %s=%s", d.count, d.Key, text)
	records, fault := d.readLog(stem+".log", value)
	if fault == nil {
		d.Say("%s: %s, from the saved log", label, phrase.Count(len(records), "run"))
		return d.finish(records)
	}
	d.Say("%s: running", label)
	start := time.Now()
	fault, err := d.execute(ctx, text, stem)
	if err != nil {
		return math.NaN(), err
	}
	if fault == nil {
		if records, fault = d.readLog(stem+".log", value); fault != nil {
			err = os.Rename(stem+".log", stem+".failed")
		}
	}
	if fault != nil {
		problem := &record.Problem{Source: filepath.ToSlash(stem + ".failed"), Message: fmt.Sprintf("%s=%s: %v", d.Key, text, fault)}
		return math.NaN(), errors.Join(err, d.Emit([]record.Record{problem}))
	}
	d.Say("%s: %s in %s", label, phrase.Count(len(records), "run"), time.Since(start).Round(100*time.Millisecond))
	return d.finish(records)
}

func (d *Driver) finish(records []record.Record) (float64, error) {
	var values []float64
	var names []string
	for _, rec := range records {
		if run, ok := rec.(*record.Run); ok && !run.Failed() {
			for _, metric := range run.Metrics {
				if names = append(names, metric.Key); metric.Key == d.Metric {
					values = append(values, metric.Value)
				}
			}
		}
	}
	if err := d.Emit(records); err != nil {
		return math.NaN(), err
	}
	if d.Metric != "" && len(values) == 0 && len(names) > 0 {
		return math.NaN(), fmt.Errorf("cannot steer: %w; name one with --metric, or list the values with --lambdas", phrase.Unknown("metric", d.Metric, names))
	}
	return stats.Mean(values), nil
}

// execute saves the output as stem.log only if the command succeeds. fault is the
// command's own failure; err ends the sweep.
func (d *Driver) execute(ctx context.Context, value, stem string) (fault, err error) {
	var files [2]*atomicfile.File
	for i, suffix := range [...]string{".failed", ".stderr"} {
		if files[i], err = atomicfile.CreateUnguarded(stem + suffix); err != nil {
			return nil, err
		}
		defer files[i].Discard()
	}
	limited := ctx
	if d.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, d.Timeout)
		defer cancel()
	}
	args := make([]string, len(d.Command))
	for i, arg := range d.Command {
		args[i] = strings.ReplaceAll(arg, "{}", value)
	}
	command := exec.CommandContext(limited, args[0], args[1:]...)
	command.Stdout, command.Stderr, command.WaitDelay = files[0].File, files[1].File, 2*time.Second
	fault = runWithChildren(command)
	switch {
	case fault != nil && ctx.Err() != nil:
		return nil, ctx.Err()
	case fault != nil && limited.Err() != nil:
		fault = fmt.Errorf("the command timed out after %s", d.Timeout)
	case fault != nil:
		fault = fmt.Errorf("the command failed: %w", fault)
	}
	if size, _ := files[1].Seek(0, io.SeekEnd); size > 0 {
		if err = files[1].Commit(); fault != nil {
			fault = fmt.Errorf("%w; see %s.stderr", fault, stem)
		}
	}
	if err = errors.Join(err, files[0].Commit()); err == nil && fault == nil {
		err = os.Rename(stem+".failed", stem+".log")
	}
	return fault, err
}

// A logObserver keeps the first thing that is wrong with a log.
type logObserver struct{ fault error }

func (o *logObserver) Note(string) {}

func (o *logObserver) Problem(problem *record.Problem) {
	if o.fault == nil {
		o.fault = fmt.Errorf("its output is unusable: %s", problem.Message)
	}
}

func (o *logObserver) Done(fate scan.Fate) {
	if o.fault == nil && fate.Records == 0 {
		o.fault = errors.New("its output holds no results that bx-scan reads")
	}
}

func (d *Driver) readLog(name string, value float64) (records []record.Record, fault error) {
	var out bytes.Buffer
	var observer logObserver
	options := scan.Options{Read: d.Read, Set: record.Fields{{Key: d.Key, Value: record.Number(value)}}}
	if err := scan.Run(slices.Values([]*source.File{source.OnDisk(name, d.Limits)}), options, &out, &observer); err != nil || observer.fault != nil {
		return nil, errors.Join(err, observer.fault)
	}
	for line := range bytes.Lines(out.Bytes()) {
		rec, err := record.Decode(line)
		if err != nil {
			return nil, err
		}
		if run, ok := rec.(*record.Run); ok {
			run.Config.Set(d.Key, record.Number(value))
			// Later stages find the load of a step through its axis.
			if run.Step == nil {
				run.Axis = d.Key
			}
		}
		records = append(records, rec)
	}
	return records, nil
}
