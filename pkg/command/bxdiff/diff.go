// Package bxdiff is the bx-diff command. It reads runs, groups or stats, and writes a
// diff record for each metric. [Main] wires its flags to the package analysis/diff.
package bxdiff

import (
	"errors"
	"io"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/diff"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/analysis/pipeline"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/ndjson"
)

const about = "Compares each value of a key with a base, or the results in NEW with those in OLD, " +
	"and writes a diff record for each metric: the change, its interval, " +
	"and a verdict of better, worse, same, unsure or missing. " +
	"It reads folders, archives and result files, as well as runs, groups or stats." +
	"\n\n" +
	"With --gate it exits 0 if no metric is worse by more than the margin. " +
	"It exits 1 if one is, or if clearly more requests or runs fail. " +
	"It exits 3 if the runs cannot tell, if any is missing, failed, incomplete or unreadable, " +
	"or if the sides differ in their status, load or workload." +
	"\n\n" +
	"With --best the base is the value of --by, or else of the axis, that is best in a metric, " +
	"for each combination of the other settings. Each diff then says whether its case can be told from the best."

// A command holds what the flags set.
type command struct {
	filter  cli.Filter
	options diff.Options
	// by is the key whose values are compared, and base is the base's value of it.
	by, base string
	// goal has a metric if the base is to be the best side.
	goal diff.Goal
}

// Main runs bx-diff with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &command{options: diff.Defaults()}
	spec := cli.Command{
		Name:     "bx-diff",
		Summary:  "tell whether results changed",
		Operands: "--by KEY [PATH...] | OLD NEW",
		About:    about,
		Examples: []string{
			"bx-diff old new --gate --metric 'ttft_*' | bx-render md",
			"bx-diff old.txt new.txt | bx-render md",
			"bx-diff results --by vllm_version --base 0.18.0 | bx-render md",
			"bx-diff results --best output_throughput --limit 'ttft_p95<500ms' | bx-render md",
		},
		Flags: append(c.flags(), c.filter.Flags()...),
		Run:   c.run,
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *command) flags() []cli.Flag {
	return []cli.Flag{
		cli.String(&c.by, "by", "compare the values of the config or meta `KEY`"),
		cli.String(&c.base, "base",
			"with --by, the base's `VALUE` (default: one named like base, main or old, else the first)"),
		cli.String(&c.goal.Metric, "best", "take as the base the side that is best in `METRIC`"),
		cli.Func("limit", "with --best, only a side within `LIMIT`, such as 'ttft_p95<500ms', can win; may be repeated",
			"", c.goal.Limits.Add),
		cli.Percent(&c.options.Margin, "margin",
			"a change within `PCT` percent does not matter; below 0, the gate demands that much gain", -90, 1e6),
		cli.List(&c.options.Metrics, "metric", "compare the metrics that match `GLOB`; may be repeated"),
		cli.List(&c.options.Higher, "higher",
			"higher is better in the metrics that match `GLOB`; may be repeated"),
		cli.List(&c.options.Lower, "lower",
			"lower is better in the metrics that match `GLOB`; may be repeated"),
		cli.Bool(&c.options.Gate, "gate",
			"exit 1 on a regression beyond the margin, and 3 if one cannot be ruled out"),
		cli.List(&c.options.Accept, "accept",
			"let the sides differ in `KEY`, though it is a status, a load or a workload; may be repeated"),
		cli.Percent(&c.options.MaxFailures, "max-failures",
			"the gate is inconclusive if over `PCT` percent of a side's requests failed", 0, 100),
	}
}

func (c *command) run(ctx *cli.Context) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	if c.seeksBest() {
		c.filter.Named = dataset.Named(c.goal.Names())
	}

	readSides := c.readByKey
	if len(ctx.Operands) == 2 && c.by == "" {
		readSides = c.readOldAndNew
	}
	sides, err := readSides(ctx)
	if err != nil {
		return err
	}
	result, err := c.compare(ctx, sides)
	if err != nil {
		return err
	}

	for _, note := range result.Notes {
		ctx.Say("%s", note)
	}
	if err := ndjson.Write(ctx, result.Diffs); err != nil {
		return err
	}
	if err := c.filter.PassOn(ctx); err != nil {
		return err
	}
	if !c.options.Gate {
		return nil
	}
	return c.filter.Conclude(ctx, result.Offenders, result.Undecided, result.Failure(c.options.Margin))
}

func (c *command) seeksBest() bool {
	return c.goal.Metric != ""
}

func (c *command) checkFlags() error {
	switch {
	case !c.seeksBest() && len(c.goal.Limits) > 0:
		return errors.New("--limit needs --best; for a gate on limits, use `bx-cv --limit`")
	case c.seeksBest() && c.base != "":
		return errors.New("--best chooses the base, so it cannot go with --base")
	case c.seeksBest() && c.options.Gate:
		return errors.New("--best cannot go with --gate; for a gate on limits, use `bx-cv --limit`")
	}
	return nil
}

// compare compares the cases with the base, or with the best side.
func (c *command) compare(ctx *cli.Context, sides diff.Sides) (diff.Result, error) {
	if !c.seeksBest() {
		return diff.Compare(sides, c.options)
	}

	goal, err := c.goal.Resolve(sides)
	if err != nil {
		return diff.Result{}, err
	}
	for _, guess := range dataset.Guesses(c.goal.Names(), goal.Names()) {
		ctx.Say("%s", guess)
	}
	return diff.Best(sides, goal, c.options)
}

// readByKey reads all operands as one input, and parts it by a key.
func (c *command) readByKey(ctx *cli.Context) (diff.Sides, error) {
	// The key may be a meta key, or a number in plain objects. Runs are grouped by it too.
	if c.by != "" {
		c.filter.Settings = []string{c.by}
	}
	collector, err := c.collect(ctx, ctx.Operands)
	if err != nil {
		return diff.Sides{}, err
	}
	stats, err := collector.Stats(cv.Defaults())
	if err != nil {
		return diff.Sides{}, err
	}
	ctx.Warn(collector.Flags)

	key := c.by
	if key == "" && c.seeksBest() {
		key, err = diff.KeyOfBest(stats)
		if err != nil {
			return diff.Sides{}, err
		}
	}

	sides, err := diff.SidesOfKey(stats, collector.Failed, key, c.base)
	if err != nil {
		return diff.Sides{}, err
	}
	if sides.HasOnlyBase() {
		ctx.Say("%s has only the value %s, so there is nothing to compare it with", sides.By, sides.Base.Name)
	}
	return sides, nil
}

// readOldAndNew reads each of the two operands as one side.
func (c *command) readOldAndNew(ctx *cli.Context) (diff.Sides, error) {
	if c.base != "" {
		return diff.Sides{}, errors.New("--base needs --by; of two operands the first is the base")
	}

	older, err := c.collect(ctx, ctx.Operands[:1])
	if err != nil {
		return diff.Sides{}, err
	}
	newer, err := c.collect(ctx, ctx.Operands[1:])
	if err != nil {
		return diff.Sides{}, err
	}

	olderStats, newerStats, err := pipeline.StatsOfSides(older, newer, cv.Defaults())
	if err != nil {
		return diff.Sides{}, err
	}
	ctx.Warn(older.Flags)
	ctx.Warn(newer.Flags)

	return diff.SidesOfInputs(
		diff.Input{Name: inputName(ctx.Operands[0]), Stats: olderStats, Failed: older.Failed},
		diff.Input{Name: inputName(ctx.Operands[1]), Stats: newerStats, Failed: newer.Failed},
	), nil
}

// inputName is "" for a pipe, whose name would tell the user nothing.
func inputName(operand string) string {
	if cli.IsPipe(operand) {
		return ""
	}
	return operand
}

// collect reads some operands as one input.
func (c *command) collect(ctx *cli.Context, operands []string) (*pipeline.Collector, error) {
	collector := pipeline.New(group.Options{Also: c.filter.Settings})
	return collector, c.filter.Read(ctx, operands, collector.Take)
}
