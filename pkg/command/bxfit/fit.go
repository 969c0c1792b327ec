// Package bxfit is the bx-fit command.
package bxfit

import (
	"errors"
	"io"

	"bx/pkg/internal/analysis/fit"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/analysis/pipeline"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/powersched"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

// Main runs bx-fit with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var filter cli.Filter
	options := fit.Defaults()
	command := cli.Command{
		Name:     "bx-fit",
		Summary:  "fit trendlines through the results",
		Operands: "[FILE...]",
		About: `Fits metrics against a numeric config key or another metric, and writes a fit record for each combination of the remaining config. ` +
			`By default it fits a cubic to the means of every metric along the axis. It reads runs, groups or stats.`,
		Examples: []string{
			"bx-scan sweep | bx-fit -x occupancy -y savings,savings_off | bx-render md",
			"bx-scan sweep | bx-fit --preset powersched | bx-render png -o trendlines.png",
			"bx-steps report.json | bx-fit --model usl | bx-render png -o scalability.png",
		},
		Flags: append([]cli.Flag{
			cli.String(&options.X, "x", "fit against the config key or metric `NAME` (default: the axis)"),
			cli.List(&options.Y, "y", "fit the metrics that match `GLOB`; may be repeated (default: all)"),
			cli.Choice(&options.Model, "model", "the `MODEL`: poly, or usl for the Universal Scalability Law", record.ModelPoly, record.ModelUSL),
			cli.Int(&options.Degree, "degree", "the polynomial's degree `N`, or less if there are too few points", 1, 20),
			cli.Bool(&options.EachRun, "each-run", "fit the single runs, not their means"),
			cli.Choice(&options.Preset, "preset", "choose x and y as `NAME` does: powersched", "powersched"),
			cli.Int(&options.DDOF, "ddof", "for the points' deviations, `N` is 1 for the sample's and 0 for the population's", 0, 1),
		}, filter.Flags()...),
		Run: func(ctx *cli.Context) error { return run(ctx, &filter, options) },
		Sub: []*cli.Command{sweepCommand(), workloadCommand()},
	}
	return command.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func run(ctx *cli.Context, filter *cli.Filter, options fit.Options) error {
	switch {
	case options.Preset != "" && (ctx.IsSet("x") || ctx.IsSet("y")):
		return errors.New("give --preset, or -x and -y, not both")
	case options.Model == record.ModelUSL && ctx.IsSet("degree"):
		return errors.New("--degree does not apply to --model usl")
	}
	for _, panel := range powersched.Panels() {
		options.Pairs = append(options.Pairs, fit.Pair(panel))
	}
	collector := pipeline.New(group.Options{})
	if err := filter.Read(ctx, ctx.Operands, collector.Take); err != nil {
		return err
	}
	values, err := collector.Values()
	if err != nil {
		return err
	}
	if len(values) == 0 && (filter.AllowEmpty || len(collector.Failed) == 0) {
		return filter.PassOn(ctx)
	}
	fits, problems, err := fit.Fit(values, collector.Failed, options)
	if err != nil {
		return err
	}
	for _, problem := range problems {
		if ctx.Say("%v", problem); filter.Strict {
			return errors.New("--strict: a curve cannot be fitted")
		}
	}
	if err := errors.Join(ndjson.Write(ctx, fits), ndjson.Write(ctx, problems)); err != nil {
		return err
	}
	return filter.PassOn(ctx)
}
