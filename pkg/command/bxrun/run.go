// Package bxrun is the bx-run command. It repeats commands in rounds, and writes a run
// record for each run. [Main] wires its flags to the package run/repeat.
package bxrun

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/run/repeat"
	"bx/pkg/record"
)

const about = "Runs each COMMAND once in every round, in a fresh random order, and writes run records " +
	"as each round ends. It measures time, CPU time and peak memory, and judges by time. " +
	"With --read it takes the results that the command prints instead, " +
	"or those that it writes to the fresh folder {out}, if it names that." +
	"\n\n" +
	"It stops after --runs rounds, and exits 1 if a run failed. " +
	"With --precision it stops once every mean is known that well, and exits 3 if one is not. " +
	"With --gate it stops once the commands can be judged against the first, and also writes diff records. " +
	"It then exits 0 if none is worse by more than the margin, 1 if one is, and 3 if the runs cannot tell. " +
	"A run that failed keeps a gate from passing, and a precision from being reached."

// These bounds on the flags lie far beyond real use.
const (
	maxRounds    = 1_000_000
	minPrecision = 0.001
)

// A command holds what the flags set.
type command struct {
	filter  cli.Filter
	options repeat.Options
}

// Main runs bx-run with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &command{options: repeat.Defaults()}
	spec := cli.Command{
		Name:     "bx-run",
		Summary:  "repeat commands until their results can be trusted",
		Operands: "COMMAND...",
		About:    about,
		Examples: []string{
			"bx-run --precision 1 './encode big.wav' | bx-cv | bx-render md",
			"bx-run --gate --margin 3 --name old,new ./old ./new | bx-render md",
			"bx-run --read --gate --out runs 'bench.sh main {out}' 'bench.sh branch {out}' | bx-render md",
		},
		Flags: append(c.flags(), c.filter.Flags()...),
		Run:   c.run,
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *command) flags() []cli.Flag {
	options := &c.options
	judging := &options.Judging

	return []cli.Flag{
		cli.Int(&options.Runs, "runs", "make `N` rounds (default: 10)", 1, maxRounds),
		cli.Percent(&options.Precision, "precision",
			"stop once each mean is known within `PCT` percent", minPrecision, 100),
		cli.Bool(&judging.Gate, "gate", "stop once a regression beyond the margin is shown or ruled out"),
		cli.Percent(&judging.Margin, "margin",
			"a change within `PCT` percent does not matter; below 0, the gate demands that much gain", -90, 1e6),
		cli.Int(&options.MaxRuns, "max-runs",
			"make at most `N` rounds (default: 30 for --gate, 100 for --precision)", 1, maxRounds),
		cli.Duration(&options.Budget, "budget", "begin no round that would likely end after `TIME` in all"),
		cli.List(&judging.Metrics, "metric", "judge by the metrics that match `GLOB`; may be repeated"),

		cli.List(&options.Names, "name", "call the commands by these `NAMES`, with commas between them"),
		cli.Int(&options.Warmup, "warmup", "first make `N` rounds that are not counted", 0, maxRounds),
		cli.String(&options.Prepare, "prepare", "run the shell command `CMD` before every run, untimed"),
		cli.Duration(&options.Timeout, "timeout", "fail a run, and end its children, after `TIME`"),
		cli.Int(&options.Seed, "seed", "draw the order of each round from the seed `N`", 0, cli.NoLimit),
		cli.Bool(&options.NoShell, "no-shell", "split each command into words, and start it without a shell"),
		cli.String(&options.Dir, "out", "keep the rounds and their outputs in `DIR`, and resume from there"),

		cli.Bool(&options.Read, "read", "read the results that each command prints, or writes to {out}"),
		cli.Bool(&options.All, "all", "with --read, take every metric, not only the usual ones"),
		cli.List(&judging.Higher, "higher",
			"in a gate, higher is better in the metrics that match `GLOB`; may be repeated"),
		cli.List(&judging.Lower, "lower",
			"in a gate, lower is better in the metrics that match `GLOB`; may be repeated"),
		cli.List(&judging.Accept, "accept",
			"let the commands differ in `KEY`, though it is a status, a load or a workload; may be repeated"),
		cli.Percent(&judging.MaxFailures, "max-failures",
			"nothing passes if over `PCT` percent of a command's requests failed", 0, 100),
	}
}

func (c *command) run(ctx *cli.Context) error {
	if err := c.checkFlags(ctx); err != nil {
		return err
	}

	options := c.options
	options.Commands = ctx.Operands
	options.Limits = c.filter.Limits
	options.Say = ctx.Say
	if ctx.ShowsProgress() {
		options.Progress = ctx.Progress
	}
	if !ctx.IsSet("seed") {
		options.Seed = rand.IntN(cli.NoLimit)
	}

	// While an output file is open, Ctrl-C ends bx at once, which would leave
	// the command running. So the records for a file are held until the end.
	var held bytes.Buffer
	writer := record.NewWriter(ctx)
	if writesToFile(ctx) {
		writer = record.NewWriter(&held)
	}

	sharesScreen := ctx.OutputIsTerminal()
	options.Emit = func(records []record.Record) error {
		if sharesScreen {
			ctx.Progress("")
		}
		return writeAll(writer, records)
	}

	outcome, err := repeat.Run(context.Background(), options)
	ctx.Progress("")
	if err != nil {
		return err
	}
	if err := writeAll(writer, outcome.Diffs); err != nil {
		return err
	}
	if _, err := held.WriteTo(ctx); err != nil {
		return err
	}
	return c.conclude(ctx, outcome)
}

// writeAll writes a few records at once. It starts no goroutines, which could compete with the next command.
func writeAll[R record.Record](writer *record.Writer, records []R) error {
	for _, rec := range records {
		if err := writer.Write(rec); err != nil {
			return err
		}
	}
	return writer.Flush()
}

func writesToFile(ctx *cli.Context) bool {
	return ctx.OutputName() != "" && ctx.OutputName() != "-"
}

func (c *command) checkFlags(ctx *cli.Context) error {
	for _, flag := range []string{"margin", "higher", "lower"} {
		if ctx.IsSet(flag) && !c.options.Judging.Gate {
			return fmt.Errorf("--%s needs --gate", flag)
		}
	}

	// The file is written only at the end, which may be hours away. It may lie in the folder that --out will make.
	dir := filepath.Dir(ctx.OutputName())
	if _, err := os.Stat(dir); err != nil && dir != filepath.Clean(c.options.Dir) {
		return fmt.Errorf("cannot write %s: %w", ctx.OutputName(), source.Cause(err))
	}
	return nil
}

// conclude tells how the rounds ended, and returns the verdict.
func (c *command) conclude(ctx *cli.Context, outcome repeat.Outcome) error {
	if len(outcome.Problems) > 0 {
		if err := c.filter.Judge(outcome.Runs, len(outcome.Problems), outcome.Problems[0]); err != nil {
			return err
		}
	}

	switch {
	case c.options.Judging.Gate:
		return c.filter.Conclude(ctx, outcome.Offenders, outcome.Undecided, outcome.Failure(c.options.Judging.Margin))
	case c.options.Precision > 0:
		return c.concludePrecision(ctx, outcome)
	case outcome.Failed > 0:
		message := fmt.Sprintf("%d of %s failed", outcome.Failed, phrase.Count(outcome.Runs, "run"))
		return &cli.Verdict{Code: cli.ExitFailed, Message: message}
	}
	return nil
}

// maxShortfalls bounds the lines that tell why a precision was not reached.
const maxShortfalls = 10

func (c *command) concludePrecision(ctx *cli.Context, outcome repeat.Outcome) error {
	precision := fmt.Sprintf("a precision of %g%%", c.options.Precision)
	rounds := phrase.Count(outcome.Rounds, "round")
	if len(outcome.Undecided) == 0 {
		ctx.Say("%s was reached in %s", precision, rounds)
		return nil
	}

	for i, shortfall := range outcome.Undecided {
		if i == maxShortfalls {
			ctx.Say("… and %d more", len(outcome.Undecided)-maxShortfalls)
			break
		}
		ctx.Say("%s", shortfall)
	}
	return &cli.Verdict{Code: cli.ExitInconclusive, Message: precision + " was not reached in " + rounds}
}
