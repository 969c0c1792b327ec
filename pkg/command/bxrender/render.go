// Package bxrender is the bx-render command. It takes records of any kind, and gives a report, a table, a picture or
// a web page. Start reading at [Main], which declares the flags, and then at the table of formats in formats.go.
package bxrender

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/render/picture"
	"bx/pkg/internal/render/plot"
	"bx/pkg/internal/render/report"
)

const about = "md is a report for a pull request or a terminal. csv is one table at full precision. " +
	"json is one document with a list for each kind of record. " +
	"png and svg are pictures for a slide or a paper. html is a dashboard in one file. " +
	"Failed runs and problems are listed, never hidden."

// The resolution of a PNG, in pixels to an inch.
const (
	defaultDPI = 150
	minDPI     = 20
	maxDPI     = 1200
)

// A command holds the values of the flags.
type command struct {
	filter  cli.Filter
	report  report.Options
	picture picture.Options

	metrics  []string
	where    []string
	brief    bool
	wide     bool
	legacy   bool
	plotKind string
	splitDir string
}

// Main runs bx-render with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &command{picture: picture.Options{DPI: defaultDPI}}
	spec := cli.Command{
		Name:          "bx-render",
		Summary:       "turn records into a report, a table or a picture",
		Operands:      strings.Join(formatNames(), "|") + " [PATH...]",
		FirstOperands: formatNames(),
		About:         about,
		Examples: []string{
			"bx-scan results | bx-group | bx-cv | bx-render md",
			"bx-scan results | bx-cv | bx-render csv --wide -o summary.csv",
			"bx-scan results | bx-cv | bx-render png --plot heatmap -o grades.png",
			"bx-scan results | bx-cv | bx-render html -o dashboard.html",
		},
		Flags: slices.Concat(c.contentFlags(), c.pictureFlags(), c.filter.Flags()),
		Run:   c.run,
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *command) contentFlags() []cli.Flag {
	return []cli.Flag{
		cli.List(&c.metrics, "metric", "show the metrics that match `GLOB`; may be repeated"),
		cli.Each(&c.where, "where", "show the configurations with `KEY=GLOB`; may be repeated"),
		cli.String(&c.report.Title, "title", "use `TEXT` as the title"),
		cli.String(&c.report.Columns, "columns",
			"compare the values of the config `KEY` side by side, in a table or chart for each metric"),
		cli.Bool(&c.brief, "brief", "md: only the finding and what needs attention, short enough for a pull request"),
		cli.Bool(&c.wide, "wide", "csv: a row for each configuration, with a mean and a std column for each metric"),
		cli.Bool(&c.legacy, "legacy",
			"json: the shape that analyze_repeatability.py writes; exit 1 if no configuration has two runs"),
	}
}

func (c *command) pictureFlags() []cli.Flag {
	kinds := plot.Names()
	plotUsage := "png, svg: draw this `KIND`: " + strings.Join(kinds, ", ") + " (default: what suits the records)"

	return []cli.Flag{
		cli.Choice(&c.plotKind, "plot", plotUsage, kinds...),
		cli.Func("width", "png, svg: the width, as a `LENGTH` such as 1600px, 11in or 28cm", "", c.picture.Width.Set),
		cli.Func("height", "png, svg: the height, as a `LENGTH`", "", c.picture.Height.Set),
		cli.Int(&c.picture.DPI, "dpi", "png: `N` pixels to an inch", minDPI, maxDPI),
		cli.String(&c.splitDir, "split", "png, svg: write a file for each panel into `DIR`"),
	}
}

// run writes the format that the first operand names, of the records in the other operands.
func (c *command) run(ctx *cli.Context) error {
	names := formatNames()
	if len(ctx.Operands) == 0 {
		return fmt.Errorf("name a format: %s; see `bx-render --help`", strings.Join(names, ", "))
	}

	i := slices.Index(names, ctx.Operands[0])
	if i < 0 {
		return phrase.Unknown("format", ctx.Operands[0], names)
	}

	chosen := formats[i]
	if err := chosen.checkFlags(ctx); err != nil {
		return err
	}
	return chosen.write(c, ctx, ctx.Operands[1:])
}
