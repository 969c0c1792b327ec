// Package bxdiff is the bx-diff command.
package bxdiff

import (
	"errors"
	"fmt"
	"io"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/diff"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/analysis/pipeline"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

type command struct {
	filter  cli.Filter
	options diff.Options
	base    string
}

// Main runs bx-diff with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &command{options: diff.Options{Margin: 5}}
	spec := cli.Command{
		Name:     "bx-diff",
		Summary:  "tell whether results changed",
		Operands: "--by KEY [FILE...] | OLD NEW",
		About: `Compares each value of a key with a base, or the records in NEW with those in OLD, and writes a diff record for each metric: ` +
			`the change, its interval, and a verdict of better, worse, same, unsure or missing. It reads runs, groups or stats.

With --gate it exits 0 if no metric is worse by more than the margin, 1 if one is, and 3 if the runs cannot tell, or any is missing, failed or unreadable.`,
		Examples: []string{
			"bx-scan results | bx-diff --by vllm_version --base 0.18.0 | bx-render md",
			"bx-diff <(bx-scan main) <(bx-scan branch) --gate --metric 'ttft_*' | bx-render md",
		},
		Flags: append([]cli.Flag{
			cli.String(&c.options.By, "by", "compare the values of the config or meta `KEY`"),
			cli.String(&c.base, "base", "with --by, the base's `VALUE` (default: one named like base, main or old, else the first)"),
			cli.Percent(&c.options.Margin, "margin", "a change within `PCT` percent does not matter; below 0, the gate demands that much gain", -90, 1e6),
			cli.List(&c.options.Metrics, "metric", "compare the metrics that match `GLOB`; may be repeated"),
			cli.List(&c.options.Higher, "higher", "more is better in the metrics that match `GLOB`"),
			cli.List(&c.options.Lower, "lower", "less is better in the metrics that match `GLOB`"),
			cli.Bool(&c.options.Gate, "gate", "exit 1 on a regression beyond the margin, and 3 if one cannot be ruled out"),
		}, c.filter.Flags()...),
		Run: c.run,
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *command) read(ctx *cli.Context, operands []string) ([]*record.Stat, []*record.Run, error) {
	var grouping group.Options
	if c.options.By != "" {
		c.filter.Settings = []string{c.options.By}
		grouping.Also = c.filter.Settings
	}
	collector := pipeline.New(grouping)
	if err := c.filter.Read(ctx, operands, collector.Take); err != nil {
		return nil, nil, err
	}
	stats, err := collector.Stats(cv.Defaults())
	ctx.Warn(collector.Flags)
	return stats, collector.Failed, err
}

func (c *command) sidesOfOperands(ctx *cli.Context) (sides []diff.Side, err error) {
	if c.base != "" {
		return nil, errors.New("--base needs --by; of two operands the first is the base")
	}
	for i, operand := range ctx.Operands {
		stats, _, err := c.read(ctx, []string{operand})
		if err != nil {
			return nil, err
		}
		// A pipe's name says nothing.
		if cli.IsPipe(operand) || ctx.Operands[0] == ctx.Operands[1] {
			operand = [...]string{"old", "new"}[i]
		}
		sides = append(sides, diff.Side{Name: record.Text(operand), Stats: stats})
	}
	c.options.By = "input"
	return sides, nil
}

func (c *command) sidesOfKey(ctx *cli.Context) ([]diff.Side, error) {
	stats, failed, err := c.read(ctx, ctx.Operands)
	if err != nil || len(stats) == 0 {
		return nil, err
	}
	if keys := diff.Differing(stats); c.options.By == "" && len(keys) == 1 {
		c.options.By = keys[0]
	} else if c.options.By == "" && len(keys) == 0 {
		return nil, errors.New("name what to compare: two files, or a config or meta key with --by")
	} else if c.options.By == "" {
		return nil, fmt.Errorf("name what to compare with --by; the configurations differ in %s", phrase.List(keys, 20))
	}
	sides, err := diff.Split(stats, failed, c.options.By, c.base)
	if err == nil && len(sides) == 2 && sides[1].Name.Absent() && sides[1].Stats == nil {
		ctx.Say("%s has only the value %s, so there is nothing to compare it with", c.options.By, sides[0].Name)
	}
	return sides, err
}

func (c *command) run(ctx *cli.Context) error {
	sidesOf := c.sidesOfKey
	if len(ctx.Operands) == 2 && c.options.By == "" {
		sidesOf = c.sidesOfOperands
	}
	sides, err := sidesOf(ctx)
	var diffs []*record.Diff
	if err == nil && len(sides) > 0 {
		diffs, err = diff.Compare(sides, c.options)
	}
	if err == nil {
		err = errors.Join(ndjson.Write(ctx, diffs), c.filter.PassOn(ctx))
	}
	if err != nil || !c.options.Gate {
		return err
	}
	offenders, undecided := diff.Reasons(diffs)
	if c.filter.Failed > 0 {
		undecided = append(undecided, "the input has "+phrase.Count(c.filter.Failed, "record")+" of failed runs")
	}
	return c.filter.Conclude(ctx, offenders, undecided, fmt.Sprintf("%s beyond the margin of %g%%", phrase.Count(len(offenders), "regression"), c.options.Margin))
}
