// Package bxsteps is the bx-steps command. It takes the output of load tests, and
// writes a run record for each step. It only wires flags to package loadtest.
package bxsteps

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/loadtest"
	"bx/pkg/internal/format/sweeplog"
)

const about = "Splits a load test into steps, in each of which the load stays the same, " +
	"and writes a run record for each step, with its verdict and the criterion that decided it. " +
	"A step that did not complete is a failed run. " +
	"It reads InterUSS's reports, Locust's history, the operations that k6, vegeta or JMeter wrote, " +
	"and JSON lines with t0, t1, ok, load, and optionally user and type.\n\n" +
	"An InterUSS report has verdicts of its own, which are checked and kept unless you give --replay or criteria. " +
	"For the other tools, it finds the steps from the number of users, the arrival rate or vegeta's attacks, " +
	"and prints the criteria that it uses."

// A command holds the values of the flags.
type command struct {
	scanner      cli.Scanner
	options      loadtest.Options
	criteriaFile string
	follow       bool
}

// Main runs bx-steps with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &command{}
	spec := cli.Command{
		Name:     "bx-steps",
		Summary:  "judge which steps of a load test became stable",
		Operands: "[PATH...]",
		About:    about,
		Examples: []string{
			"bx-steps report.json | bx-render md",
			"bx-steps results.jtl --max-failures 1% --max-latency 500ms | " +
				"bx-fit --model usl | bx-render png -o usl.png",
			"./attacks.sh | bx-steps --follow --max-wait 10s > steps.ndjson",
		},
		Flags: c.flags(),
		Run:   c.run,
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *command) flags() []cli.Flag {
	own := []cli.Flag{
		cli.List(&c.options.Operations, "operations",
			"count only the operations of these `TYPES` (default: all, or a report's workflows)"),
		cli.Bool(&c.options.Replay, "replay",
			"derive a report's verdicts from its operations alone"),
		cli.String(&c.criteriaFile, "criteria",
			"judge by the criteria in `FILE`: JSON or YAML, with InterUSS's field names"),
		cli.Func("max-failures",
			"a step is bad after more than `N` failures in a phase; for a share of the operations, write N%",
			"5%", c.options.SetMaxFailures),
		cli.Duration(&c.options.MaxLatency, "max-latency",
			"a step is bad if the mean latency of its successes passes `TIME`"),
		cli.Duration(&c.options.MaxWait, "max-wait",
			"a step is bad if it is not stable, or has no success, for `TIME` (default 30s)"),
		cli.Duration(&c.options.Warmup, "warmup",
			"a step is not stable before `TIME` has passed"),
		cli.Duration(&c.options.Sample, "sample",
			"a step is complete once it has been stable for `TIME` (default: at its end)"),
		cli.Duration(&c.options.MinStep, "min-step",
			"a load held for less than `TIME` is part of a ramp (default: a quarter of the longest, at most 10s)"),
		cli.Func("load",
			"take the load of a k6 test to be of this `KIND`: users or rate (default: what the data shows)",
			"", c.options.SetLoadKind),
		cli.Bool(&c.follow, "follow,f",
			"judge a running test: write each verdict at once, and exit 1 at the first bad step"),
	}
	return append(own, c.scanner.Flags()...)
}

func (c *command) run(ctx *cli.Context) error {
	if c.criteriaFile != "" {
		file := ctx.File(c.criteriaFile, c.scanner.Limits)
		if err := c.options.ReadCriteria(c.criteriaFile, file); err != nil {
			return err
		}
	}

	if c.follow {
		return c.runLive(ctx)
	}
	return c.scanner.Run(ctx, sweeplog.Reader(c.options.Read), ctx)
}

// runLive follows a running test, and turns its result into the exit code.
func (c *command) runLive(ctx *cli.Context) error {
	namesFolder := len(ctx.Operands) == 1 && cli.IsFolder(ctx.Operands[0])
	if namesFolder || len(ctx.Operands) > 1 || ctx.IsSet("files-from") {
		return errors.New("--follow reads one stream")
	}

	follower := &loadtest.Follower{Options: &c.options}
	scanErr := c.scanner.Run(ctx, follower.Read, ctx)
	if err := cmp.Or(follower.CheckTypes(), scanErr); err != nil {
		return err
	}

	switch {
	case follower.Failure != "":
		return &cli.Verdict{Code: cli.ExitFailed, Message: follower.Failure}
	case len(follower.Doubts) > 0:
		return &cli.Verdict{Code: cli.ExitInconclusive, Message: strings.Join(follower.Doubts, "; ")}
	}
	return nil
}
