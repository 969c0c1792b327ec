// Package bxrender is the bx-render command.
package bxrender

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/internal/render/export"
	"bx/pkg/internal/render/report"
)

type command struct {
	filter         cli.Filter
	report         report.Options
	pictures       pictureOptions
	metrics, where []string
	wide, legacy   bool
}

// An output is one format, with the flags that apply to it alone.
type output struct {
	name   string
	flags  []string
	render func(c *command, ctx *cli.Context, operands []string) error
}

var outputs = []output{
	{"md", []string{"title", "columns", "metric", "where"}, (*command).markdown},
	{"csv", []string{"wide", "metric", "where"}, (*command).csv},
	{"json", []string{"legacy"}, (*command).json},
	{"png", []string{"title", "columns", "metric", "where", "plot", "width", "height", "dpi", "split"}, (*command).picture},
	{"svg", []string{"title", "columns", "metric", "where", "plot", "width", "height", "dpi", "split"}, (*command).picture},
	{"html", []string{"title", "columns", "metric", "where"}, (*command).html},
}

// Main runs bx-render with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &command{}
	spec := cli.Command{
		Name:     "bx-render",
		Summary:  "turn records into a report, a table or a picture",
		Operands: "md|csv|json|png|svg|html [FILE...]",
		About: `md is a report for a pull request or a terminal. csv is one table at full precision. json is one document with a list for each kind of record. ` +
			`png and svg are pictures for a slide or a paper. html is a dashboard in one file. Failed runs and problems are listed, never hidden.`,
		Examples: []string{
			"bx-scan results | bx-group | bx-cv | bx-render md",
			"bx-scan results | bx-cv | bx-render csv --wide -o summary.csv",
			"bx-scan results | bx-cv | bx-render png --plot heatmap -o grades.png",
			"bx-scan results | bx-cv | bx-render html -o dashboard.html",
		},
		Flags: slices.Concat([]cli.Flag{
			cli.List(&c.metrics, "metric", "show the metrics that match `GLOB`; may be repeated"),
			cli.Each(&c.where, "where", "show the configurations with `KEY=GLOB`; may be repeated"),
			cli.String(&c.report.Title, "title", "use `TEXT` as the title"),
			cli.String(&c.report.Columns, "columns", "compare the values of the config `KEY` side by side, in a table or chart for each metric"),
			cli.Bool(&c.wide, "wide", "csv: a row for each configuration, with a mean and a std column for each metric"),
			cli.Bool(&c.legacy, "legacy", "json: the shape that analyze_repeatability.py writes; exit 1 if no configuration has two runs"),
		}, c.pictures.flags(), c.filter.Flags()),
		Run: c.run,
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *command) run(ctx *cli.Context) error {
	var names []string
	for _, o := range outputs {
		names = append(names, o.name)
	}
	if len(ctx.Operands) == 0 {
		return fmt.Errorf("name a format: %s; see `bx-render --help`", strings.Join(names, ", "))
	}
	i := slices.Index(names, ctx.Operands[0])
	if i < 0 {
		return phrase.Unknown("format", ctx.Operands[0], names)
	}
	for _, other := range outputs {
		for _, flag := range other.flags {
			if ctx.IsSet(flag) && !slices.Contains(outputs[i].flags, flag) {
				return fmt.Errorf("--%s does not apply to %s", flag, names[i])
			}
		}
	}
	return outputs[i].render(c, ctx, ctx.Operands[1:])
}

func (c *command) read(ctx *cli.Context, operands []string) (*dataset.Set, error) {
	set := &dataset.Set{}
	err := c.filter.Read(ctx, operands, func(item ndjson.Item) bool {
		set.Add(item.Keep())
		return true
	})
	if err != nil {
		return nil, err
	}
	set.Tidy()
	if err := set.Where(c.where); err != nil {
		return nil, err
	}
	if err := set.Select(c.metrics); err != nil || c.report.Columns == "" {
		return set, err
	}
	return set, set.CheckKey(c.report.Columns)
}

func (c *command) markdown(ctx *cli.Context, operands []string) error {
	set, err := c.read(ctx, operands)
	if err != nil {
		return err
	}
	_, err = ctx.Write(report.New(set, c.report).Document().Markdown())
	return err
}

func (c *command) csv(ctx *cli.Context, operands []string) error {
	set, err := c.read(ctx, operands)
	if err != nil {
		return err
	}
	if c.wide && len(set.Stats) == 0 && len(set.Runs)+len(set.Groups) > 0 {
		return errors.New("--wide needs stats; pipe through bx-cv first")
	}
	return export.CSV(ctx, set, c.wide)
}

func (c *command) json(ctx *cli.Context, operands []string) error {
	if c.legacy {
		return c.legacyJSON(ctx, operands)
	}
	var document export.Document
	var addErr error
	err := c.filter.Read(ctx, operands, func(item ndjson.Item) bool {
		addErr = errors.Join(addErr, document.Add(item))
		return true
	})
	if err = errors.Join(err, addErr); err != nil {
		return err
	}
	return document.Write(ctx)
}

func (c *command) legacyJSON(ctx *cli.Context, operands []string) error {
	set, err := c.read(ctx, operands)
	if err != nil {
		return err
	}
	if len(set.Stats) == 0 && len(set.Runs)+len(set.Groups) > 0 {
		return errors.New("--legacy needs stats; pipe through bx-cv first")
	}
	n, err := export.Legacy(ctx, set.Stats)
	if err == nil && n == 0 {
		return &cli.Verdict{Code: cli.ExitFailed, Message: "no configuration has two runs or more"}
	}
	return err
}
