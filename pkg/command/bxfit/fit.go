// Package bxfit is the bx-fit command. It reads runs, groups or stats, and writes a
// fit record for each trendline. [Main] wires its flags to the package analysis/fit.
// The subcommands sweep and workload each have a file of their own.
package bxfit

import (
	"errors"
	"io"

	"bx/pkg/internal/analysis/fit"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/analysis/pipeline"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/powersched"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

const fitAbout = "Fits a curve to a metric against a numeric setting or another metric, " +
	"and writes a fit record for each combination of the other settings. " +
	"By default it fits a cubic to the means of every metric against the axis, which is the setting that was swept. " +
	"It reads folders, archives and result files, as well as runs, groups or stats."

// powerschedPreset is the one value that --preset takes.
const powerschedPreset = "powersched"

// A fitCommand holds what the flags of bx-fit itself set.
type fitCommand struct {
	filter  cli.Filter
	options fit.Options
	preset  string
}

// Main runs bx-fit with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &fitCommand{options: fit.Defaults()}
	spec := cli.Command{
		Name:     "bx-fit",
		Summary:  "fit trendlines through the results",
		Operands: "[PATH...]",
		About:    fitAbout,
		Examples: []string{
			"bx-fit results -x concurrency -y ttft_mean --degree 1 | bx-render md",
			"bx-scan logs | bx-fit --preset powersched | bx-render png -o trendlines.png",
			"bx-steps report.json | bx-fit --model usl | bx-render png -o scalability.png",
		},
		Flags: append(c.flags(), c.filter.Flags()...),
		Run:   c.run,
		Sub:   []*cli.Command{sweepCommand(), workloadCommand()},
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *fitCommand) flags() []cli.Flag {
	return []cli.Flag{
		cli.String(&c.options.X, "x", "fit against the config key or metric `NAME` (default: the axis)"),
		cli.List(&c.options.Y, "y,metric", "fit the metrics that match `GLOB`; may be repeated (default: all)"),
		cli.Choice(&c.options.Model, "model",
			"fit this `MODEL`: poly for a polynomial, or usl for the Universal Scalability Law",
			record.ModelPoly, record.ModelUSL),
		cli.Int(&c.options.Degree, "degree",
			"fit a polynomial of degree `N`, or of a lower one if there are too few points", 1, 20),
		cli.Bool(&c.options.EachRun, "each-run", "fit the single runs, not their means"),
		cli.Choice(&c.preset, "preset", "take x and y from the preset `NAME`: powersched", powerschedPreset),
		cli.Int(&c.options.DDOF, "ddof",
			"take the standard deviation of a sample if `N` is 1, or of a population if it is 0", 0, 1),
	}
}

// completeOptions refuses flags that contradict each other, and looks up the preset.
func (c *fitCommand) completeOptions(ctx *cli.Context) error {
	switch {
	case c.preset != "" && (ctx.IsSet("x") || ctx.IsSet("y")):
		return errors.New("give --preset, or -x and -y, not both")
	case c.options.Model == record.ModelUSL && ctx.IsSet("degree"):
		return errors.New("--degree does not apply to --model usl")
	}

	if c.preset == powerschedPreset {
		pairs := lists.Map(powersched.Panels(), func(panel powersched.Panel) fit.Pair { return fit.Pair(panel) })
		c.options.Preset = &fit.Preset{Name: c.preset, Pairs: pairs}
	}
	return nil
}

func (c *fitCommand) run(ctx *cli.Context) error {
	if err := c.completeOptions(ctx); err != nil {
		return err
	}

	collector := pipeline.New(group.Options{})
	if err := c.filter.Read(ctx, ctx.Operands, collector.Take); err != nil {
		return err
	}
	values, err := collector.Values()
	if err != nil {
		return err
	}

	// Input without runs is only passed on. Input whose runs all failed is an error, which Fit words.
	emptyIsFine := c.filter.AllowEmpty || len(collector.Failed) == 0
	if len(values) == 0 && emptyIsFine {
		return c.filter.PassOn(ctx)
	}

	fits, problems, err := fit.Fit(values, collector.Failed, c.options)
	if err != nil {
		return err
	}
	return c.write(ctx, fits, problems)
}

// write tells of the curves that cannot be fitted, and writes all records.
func (c *fitCommand) write(ctx *cli.Context, fits []*record.Fit, problems []*record.Problem) error {
	for _, problem := range problems {
		ctx.Say("%v", problem)
		if c.filter.Strict {
			return errors.New("--strict: a curve cannot be fitted")
		}
	}

	if err := ndjson.Write(ctx, fits); err != nil {
		return err
	}
	if err := ndjson.Write(ctx, problems); err != nil {
		return err
	}
	return c.filter.PassOn(ctx)
}
