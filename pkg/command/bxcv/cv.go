// Package bxcv is the bx-cv command. It reads runs, groups or stats, and writes a
// stat record for each metric. [Main] wires its flags to the package analysis/cv.
package bxcv

import (
	"errors"
	"io"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/analysis/pipeline"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

const about = "Tells how much each metric varies between the runs of each configuration. " +
	"It writes a stat record with the mean, the coefficient of variation (CV), a grade, how sure the grade is, " +
	"and the likely cause of noise. The CV is the standard deviation as a percentage of the mean. " +
	"It reads folders, archives and result files, as well as runs, groups or stats." +
	"\n\n" +
	"With --max-cv or --limit it is a gate. It exits 1 if a CV or a mean is past its limit. " +
	"It exits 3 if a configuration cannot be judged, or if a result is failed, incomplete or unreadable."

// A command holds what the flags set.
type command struct {
	filter  cli.Filter
	options cv.Options
	gate    cv.Gate
}

// Main runs bx-cv with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &command{options: cv.Defaults(), gate: cv.Gate{MaxFailures: outcome.DefaultMaxFailures}}
	spec := cli.Command{
		Name:     "bx-cv",
		Summary:  "grade how well each metric repeats",
		Operands: "[PATH...]",
		About:    about,
		Examples: []string{
			"bx-cv results | bx-render md",
			"bx-cv results --metric 'ttft_*' --max-cv 5 > stats.ndjson",
			"bx-cv results --limit 'ttft_p95<500ms' --limit 'output_throughput>=900' | bx-render md",
			`bx-cv results | jq -c 'select(.grade == "Poor") | {config, metric, cv}'`,
		},
		Flags: append(c.flags(), c.filter.Flags()...),
		Run:   c.run,
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *command) flags() []cli.Flag {
	return []cli.Flag{
		cli.List(&c.options.Metrics, "metric", "grade the metrics that match `GLOB`; may be repeated"),
		cli.String(&c.options.Across, "across", "make the config `KEY` the axis, which runs across tables and plots"),
		cli.Func("thresholds", "grade a CV as Excellent, Good or Acceptable if it is under these three `PCTS`",
			"1,3,5", c.setThresholds),
		cli.Int(&c.options.DDOF, "ddof",
			"take the standard deviation of a sample if `N` is 1, or of a population if it is 0", 0, 1),
		cli.Percent(&c.options.Precision, "precision",
			"count the runs needed to know each mean within `PCT` percent", 0.001, 100),
		cli.Int(&c.options.DropFirst, "drop-first",
			"leave out the first `N` runs of each configuration", 0, cli.NoLimit),
		cli.Bool(&c.options.DropOutliers, "drop-outliers",
			"leave out the one outlier of each metric, where there is one"),
		cli.Percent(&c.gate.MaxCV, "max-cv", "exit 1 if a CV is over `PCT` percent", 0, cli.NoLimit),
		cli.Func("limit", "exit 1 if a mean is past `LIMIT`, such as 'ttft_p95<500ms'; may be repeated",
			"", c.gate.Limits.Add),
		cli.Bool(&c.gate.Certain, "certain",
			"in a gate, judge by the 95% interval, and exit 3 if it spans the limit"),
		cli.Percent(&c.gate.MaxFailures, "max-failures",
			"the gate is inconclusive if over `PCT` percent of a configuration's requests failed", 0, 100),
		cli.List(&c.gate.Accept, "accept",
			"let the gate take `KEY` as a setting, though it looks like the status of a failed run; may be repeated"),
	}
}

func (c *command) setThresholds(text string) (err error) {
	c.options.Thresholds, err = cv.ParseThresholds(text)
	return err
}

func (c *command) run(ctx *cli.Context) error {
	isGate := ctx.IsSet("max-cv") || len(c.gate.Limits) > 0
	if c.gate.Certain && !isGate {
		return errors.New("--certain needs --max-cv or --limit")
	}

	// The axis may be a meta key, or a number in plain objects. Runs are grouped by it too.
	if c.options.Across != "" {
		c.filter.Settings = []string{c.options.Across}
	}
	if len(c.gate.Limits) > 0 {
		c.filter.Named = dataset.Named(c.gate.Limits.Metrics())
	}
	collector := pipeline.New(group.Options{Also: c.filter.Settings})
	if err := c.filter.Read(ctx, ctx.Operands, collector.Take); err != nil {
		return err
	}
	if isGate {
		return c.runGate(ctx, collector)
	}

	stats, err := collector.Stats(c.options)
	if err != nil {
		return err
	}
	return c.write(ctx, collector, stats)
}

func (c *command) write(ctx *cli.Context, collector *pipeline.Collector, stats []*record.Stat) error {
	ctx.Warn(collector.Flags)
	if err := ndjson.Write(ctx, stats); err != nil {
		return err
	}
	return c.filter.PassOn(ctx)
}
