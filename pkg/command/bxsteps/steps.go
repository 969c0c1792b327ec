// Package bxsteps is the bx-steps command.
package bxsteps

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/loadtest"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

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
		About: `Writes a run record for each step, with its verdict and the criterion that decided it. A step that did not complete is a failed run. ` +
			`It reads InterUSS's reports, the operations that k6, vegeta or JMeter wrote, and JSON lines with t0, t1, ok, load, and optionally user and type.

A report's verdicts are checked and kept, unless you ask for a replay or give criteria. For the other tools a step is a plateau of the user count, ` +
			`or one named attack, and the criteria in use are printed.`,
		Examples: []string{
			"bx-steps report.json | bx-render md",
			"bx-steps results.jtl --max-failures 1% --max-latency 500ms | bx-fit --model usl | bx-render png -o usl.png",
			"./attacks.sh | bx-steps --follow --max-wait 10s > steps.ndjson",
		},
		Flags: append([]cli.Flag{
			cli.List(&c.options.Operations, "operations", "the operation `TYPES` that the figures cover (default: all, or a report's workflows)"),
			cli.Bool(&c.options.Replay, "replay", "derive a report's verdicts from its operations alone"),
			cli.String(&c.criteriaFile, "criteria", "judge by the criteria in `FILE`: JSON or YAML, with InterUSS's field names"),
			cli.Func("max-failures", "a step is bad after more than `N` failures in a phase, or with N% that share of them", "5%", c.setMaxFailures),
			cli.Duration(&c.options.MaxLatency, "max-latency", "a step is bad if the mean latency of its successes passes `TIME`"),
			cli.Duration(&c.options.MaxWait, "max-wait", "a step is bad if it is not stable, or has no success, for `TIME` (default 30s)"),
			cli.Duration(&c.options.Warmup, "warmup", "a step is not stable before `TIME` has passed"),
			cli.Duration(&c.options.Sample, "sample", "a step is complete once it has been stable for `TIME` (default: at its end)"),
			cli.Duration(&c.options.MinStep, "min-step", "a load held for less than `TIME` is part of a ramp (default: a quarter of the longest, at most 10s)"),
			cli.Bool(&c.follow, "follow,f", "judge a running test: write each verdict at once, and exit 1 at the first bad step"),
		}, c.scanner.Flags()...),
		Run: c.run,
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *command) setMaxFailures(text string) error {
	if digits, isShare := strings.CutSuffix(text, "%"); isShare {
		if percent, _ := parse.Number(digits); percent >= 0 && percent < 100 {
			c.options.MaxFailures = &criteria.Test{Kind: criteria.FailureShare, Fraction: percent / 100}
			return nil
		}
	} else if count, err := strconv.Atoi(text); err == nil && count >= 0 {
		c.options.MaxFailures = &criteria.Test{Kind: criteria.Failures, Count: count}
		return nil
	}
	return errors.New("want a count such as 30, or a share such as 5%")
}

func (c *command) readCriteria(ctx *cli.Context) error {
	data, err := ctx.File(c.criteriaFile, c.scanner.Limits).ReadAll()
	if err != nil {
		return err
	}
	parse := jsondoc.ParseYAML
	if bytes.HasPrefix(bytes.TrimLeft(data, "{ \t\r\n"), []byte(`"`)) && bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		parse = jsondoc.ParseDocument
	}
	doc, err := parse(data)
	if err != nil {
		return err
	}
	set, err := criteria.Parse(doc, true)
	c.options.File = &set
	return err
}

func (c *command) run(ctx *cli.Context) error {
	if c.criteriaFile != "" {
		if err := c.readCriteria(ctx); err != nil {
			return scan.ProblemOf(c.criteriaFile, err)
		}
	}
	if !c.follow {
		return c.scanner.Run(ctx, c.options.Read, ctx)
	}
	if len(ctx.Operands) > 1 || ctx.IsSet("files-from") || len(ctx.Operands) == 1 && cli.IsFolder(ctx.Operands[0]) {
		return errors.New("--follow reads one stream")
	}
	follower := &loadtest.Follower{Options: &c.options}
	switch err := c.scanner.Run(ctx, follower.Read, ctx); {
	case err != nil:
		return err
	case follower.Bad != nil:
		return &cli.Verdict{Code: cli.ExitFailed, Message: fmt.Sprintf("load %s: %s", follower.Bad.Config.Get("load"), follower.Bad.Reason)}
	case follower.Undetermined > 0:
		return &cli.Verdict{Code: cli.ExitInconclusive, Message: "the data left " + phrase.Count(follower.Undetermined, "step") + " undetermined"}
	}
	return nil
}
