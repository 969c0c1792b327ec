package bxrender

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/internal/render/export"
	"bx/pkg/internal/render/html"
	"bx/pkg/internal/render/picture"
	"bx/pkg/internal/render/report"
)

// A format is one kind of output.
type format struct {
	name string
	// flags names the flags that apply to this format, of those that do not apply to all.
	flags []string
	// write reads the records in the files, and writes the output.
	write func(c *command, ctx *cli.Context, files []string) error
}

var (
	flagsOfReports  = []string{"title", "columns", "metric", "where"}
	flagsOfPictures = slices.Concat(flagsOfReports, []string{"plot", "width", "height", "dpi", "split"})
)

var formats = []format{
	{name: "md", flags: slices.Concat(flagsOfReports, []string{"brief"}), write: (*command).writeMarkdown},
	{name: "csv", flags: []string{"wide", "metric", "where"}, write: (*command).writeCSV},
	{name: "json", flags: []string{"legacy"}, write: (*command).writeJSON},
	{name: "png", flags: flagsOfPictures, write: (*command).writePNG},
	{name: "svg", flags: flagsOfPictures, write: (*command).writeSVG},
	{name: "html", flags: flagsOfReports, write: (*command).writeHTML},
}

func formatNames() []string {
	return lists.Map(formats, func(f format) string { return f.name })
}

// checkFlags refuses a flag that is meant for other formats, and would otherwise be ignored.
func (f format) checkFlags(ctx *cli.Context) error {
	for _, other := range formats {
		for _, flag := range other.flags {
			if ctx.IsSet(flag) && !slices.Contains(f.flags, flag) {
				return fmt.Errorf("--%s does not apply to %s", flag, f.name)
			}
		}
	}
	return nil
}

func (c *command) writeMarkdown(ctx *cli.Context, files []string) error {
	set, err := c.read(ctx, files)
	if err != nil {
		return err
	}

	built := report.New(set, c.report)
	document := built.Document()
	if c.brief {
		document = built.Brief()
	}
	_, err = ctx.Write(document.Markdown())
	return err
}

func (c *command) writeHTML(ctx *cli.Context, files []string) error {
	set, err := c.read(ctx, files)
	if err != nil {
		return err
	}

	data, err := c.arrangeForPlots(set)
	if err != nil {
		return err
	}
	return html.Write(ctx, c.report.Title, report.New(set, c.report), data)
}

func (c *command) writeCSV(ctx *cli.Context, files []string) error {
	set, err := c.read(ctx, files)
	if err != nil {
		return err
	}

	if c.wide && awaitsStats(set) {
		return errors.New("--wide needs stats; pipe through bx-cv first")
	}
	return export.CSV(ctx, set, c.wide)
}

func (c *command) writeJSON(ctx *cli.Context, files []string) error {
	if c.legacy {
		return c.writeLegacyJSON(ctx, files)
	}

	var document export.Document
	var addErr error
	readErr := c.filter.Read(ctx, files, func(item ndjson.Item) bool {
		addErr = errors.Join(addErr, document.Add(item))
		return true
	})
	if err := errors.Join(readErr, addErr); err != nil {
		return err
	}
	return document.Write(ctx)
}

func (c *command) writeLegacyJSON(ctx *cli.Context, files []string) error {
	set, err := c.read(ctx, files)
	if err != nil {
		return err
	}
	if awaitsStats(set) {
		return errors.New("--legacy needs stats; pipe through bx-cv first")
	}

	configurations, err := export.Legacy(ctx, set.Stats)
	if err != nil {
		return err
	}
	if configurations == 0 {
		return &cli.Verdict{Code: cli.ExitFailed, Message: "no configuration has two runs or more"}
	}
	return nil
}

func (c *command) writePNG(ctx *cli.Context, files []string) error {
	if c.splitDir == "" && ctx.OutputIsTerminal() {
		return errors.New("a PNG is not written to a terminal; give -o FILE")
	}

	c.picture.Format = picture.PNG
	return c.writePicture(ctx, files)
}

func (c *command) writeSVG(ctx *cli.Context, files []string) error {
	c.picture.Format = picture.SVG
	return c.writePicture(ctx, files)
}

func (c *command) writePicture(ctx *cli.Context, files []string) error {
	split := c.splitDir != ""
	if split && ctx.OutputName() != "" {
		return errors.New("give --split or --output, not both")
	}

	set, err := c.read(ctx, files)
	if err != nil {
		return err
	}
	data, err := c.arrangeForPlots(set)
	if err != nil {
		return err
	}
	data.EveryPanel = split

	figure, err := data.Draw(c.plotKind)
	if err != nil {
		return err
	}
	figure.Title = cmp.Or(c.report.Title, figure.Title)
	for _, note := range figure.Notes {
		ctx.Say("%s", note)
	}

	if split {
		return c.picture.WritePanels(figure, c.splitDir)
	}
	encoded, err := c.picture.Encode(figure)
	if err != nil {
		return err
	}
	_, err = ctx.Write(encoded)
	return err
}
