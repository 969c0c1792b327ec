// Package bxhistory is the bx-history command. It reads runs, groups or stats, and writes a history
// record for each metric of each configuration. [Main] wires its flags to the package analysis/history.
package bxhistory

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"bx/pkg/internal/analysis/history"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/ndjson"
)

const about = "Follows each metric of each configuration through time, and writes a history record for it: " +
	"its points, and where its level changed. " +
	"A point is the median of the runs of one commit, or else of one build, night or run. A series needs 6 points. " +
	"It reads folders, archives and result files, as well as runs, groups or stats." +
	"\n\n" +
	"With --gate it holds the two newest points to a limit, which is the margin or three times the noise, " +
	"whichever is more. It exits 0 if the newest is within the limit, and 1 if both are past it. " +
	"It exits 3 if only the newest is past it, if that is missing, failed or unreadable, " +
	"if it is unknown which way is better, or if there are fewer than 13 points."

var errNothingToFollow = errors.New("the input has no runs, groups or stats to follow; --allow-empty accepts that")

// gateFlags mean nothing without --gate.
var gateFlags = []string{"margin", "except", "accept", "max-failures"}

// A command holds what the flags set.
type command struct {
	filter  cli.Filter
	options history.Options
}

// Main runs bx-history with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &command{options: history.Defaults()}
	spec := cli.Command{
		Name:     "bx-history",
		Summary:  "find where results changed over time",
		Operands: "[PATH...]",
		About:    about,
		Examples: []string{
			"bx-history data.js | bx-render md",
			"bx-history nightly | bx-render png -o history.png",
			"bx-history results.csv --by version --order version | bx-render md",
			"bx-history data.js --gate --margin 10 | bx-render md --brief",
		},
		Flags: append(c.flags(), c.filter.Flags()...),
		Run:   c.run,
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *command) flags() []cli.Flag {
	options := &c.options
	return []cli.Flag{
		cli.String(&options.By, "by",
			"make a point of each value of `KEY`, or of each 'day' or 'run' (default: commit, if there is one)"),
		cli.String(&options.Order, "order",
			"order the points by the dates, numbers or versions in `KEY`, or as in the 'input' (default: by time)"),
		cli.List(&options.Also, "also", "follow each value of `KEY` as a series of its own; may be repeated"),
		cli.List(&options.Ignore, "ignore", "let a series go on through changes of `KEY`; may be repeated"),
		cli.List(&options.Metrics, "metric", "follow the metrics that match `GLOB`; may be repeated"),
		cli.List(&options.Higher, "higher",
			"higher is better in the metrics that match `GLOB`; may be repeated"),
		cli.List(&options.Lower, "lower",
			"lower is better in the metrics that match `GLOB`; may be repeated"),
		cli.Bool(&options.Gate, "gate",
			"exit 1 if the two newest points are past the limit, and 3 if the points cannot tell"),
		cli.Percent(&options.Margin, "margin",
			"the gate's limit is at least `PCT` percent worse than the level", 0, 1e6),
		cli.Each(&options.Except, "except",
			"the gate skips a series with a name or other setting that matches `GLOB`; may be repeated"),
		cli.List(&options.Accept, "accept",
			"the gate lets `KEY` change, though it is a status, a load or a workload; may be repeated"),
		cli.Percent(&options.MaxFailures, "max-failures",
			"the gate is inconclusive if over `PCT` percent of the newest requests failed", 0, 100),
	}
}

func (c *command) run(ctx *cli.Context) error {
	for _, flag := range gateFlags {
		if ctx.IsSet(flag) && !c.options.Gate {
			return fmt.Errorf("--%s needs --gate", flag)
		}
	}

	result, err := c.follow(ctx)
	if err != nil {
		return err
	}
	for _, note := range slices.Concat(result.Notes, result.Limits) {
		ctx.Say("%s", note)
	}

	if err := ndjson.Write(ctx, result.Histories); err != nil {
		return err
	}
	if err := c.filter.PassOn(ctx); err != nil {
		return err
	}
	if !c.options.Gate {
		return nil
	}
	return c.filter.Conclude(ctx, result.Offenders, result.Undecided, result.Failure())
}

// follow reads the operands, and returns their histories.
func (c *command) follow(ctx *cli.Context) (history.Result, error) {
	collector := history.New(c.options)
	take := func(item ndjson.Item) bool { return collector.Take(item.Record) }
	if err := c.filter.Read(ctx, ctx.Operands, take); err != nil {
		return history.Result{}, err
	}
	if collector.IsEmpty() && !c.filter.AllowEmpty {
		return history.Result{}, errNothingToFollow
	}
	return collector.Histories()
}
