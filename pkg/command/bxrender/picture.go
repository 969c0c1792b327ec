package bxrender

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/pipeline"
	"bx/pkg/internal/base/atomicfile"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/html"
	"bx/pkg/internal/render/plot"
	"bx/pkg/internal/render/report"
)

type pictureOptions struct {
	plot, split   string
	width, height length
	dpi           int
}

func (p *pictureOptions) flags() []cli.Flag {
	p.dpi = 150
	return []cli.Flag{
		cli.Choice(&p.plot, "plot", "png, svg: draw this `KIND`: "+strings.Join(plot.Names(), ", ")+" (default: what suits the records)", plot.Names()...),
		cli.Func("width", "png, svg: the width, as a `LENGTH` such as 1600px, 11in or 28cm", "", p.width.set),
		cli.Func("height", "png, svg: the height, as a `LENGTH`", "", p.height.set),
		cli.Int(&p.dpi, "dpi", "png: `N` pixels to an inch", 20, 1200),
		cli.String(&p.split, "split", "png, svg: write a file for each panel into `DIR`"),
	}
}

// A length is in inches or in pixels.
type length struct{ inches, pixels float64 }

func (l *length) set(text string) error {
	digits := strings.TrimRight(text, "pxincm")
	x, _ := parse.Number(digits)
	switch suffix := text[len(digits):]; {
	case suffix == "px" || suffix == "" && x > 100:
		*l = length{pixels: x}
	case suffix == "in" || suffix == "":
		*l = length{inches: x}
	case suffix == "cm":
		*l = length{inches: x / 2.54}
	}
	if !(l.inches >= 1 && l.inches <= 100 || l.pixels >= 100 && l.pixels <= 20000) {
		return errors.New("want 100px to 20000px, or 1in to 100in; a bare number up to 100 is inches")
	}
	return nil
}

func (p *pictureOptions) size(format string) chart.Size {
	perInch := float64(p.dpi)
	if format == "svg" {
		perInch = 96 // as CSS has it
	}
	return chart.Size{Width: p.width.inches + p.width.pixels/perInch, Height: p.height.inches + p.height.pixels/perInch, DPI: p.dpi}
}

// arrange gives runs and groups the stages that they skipped, since plots are drawn of stats.
func (c *command) arrange(set *dataset.Set) (*plot.Data, error) {
	drawn := *set
	if len(set.Stats) == 0 {
		var err error
		if drawn.Stats, err = pipeline.StatsOf(set.Measurements(), set.Groups); err != nil {
			return nil, err
		}
	}
	return plot.Arrange(&drawn, c.report.Columns), nil
}

func (c *command) picture(ctx *cli.Context, operands []string) error {
	format := ctx.Operands[0]
	if c.pictures.split != "" && ctx.OutputName() != "" {
		return errors.New("give --split or --output, not both")
	}
	if format == "png" && c.pictures.split == "" && ctx.OutputIsTerminal() {
		return errors.New("a PNG is not written to a terminal; give -o FILE")
	}
	set, err := c.read(ctx, operands)
	if err != nil {
		return err
	}
	data, err := c.arrange(set)
	if err != nil {
		return err
	}
	data.EveryPanel = c.pictures.split != ""
	figure, err := data.Draw(c.pictures.plot)
	if err != nil {
		return err
	}
	figure.Title = cmp.Or(c.report.Title, figure.Title)
	for _, note := range figure.Notes {
		ctx.Say("%s", note)
	}
	draw := (*chart.Figure).PNG
	if format == "svg" {
		draw = (*chart.Figure).SVG
	}
	if c.pictures.split != "" {
		return c.pictures.writePanels(figure, format, draw)
	}
	picture, err := draw(figure, c.pictures.size(format))
	if err == nil {
		_, err = ctx.Write(picture)
	}
	return err
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9_]+`)

func (p *pictureOptions) writePanels(figure *chart.Figure, format string, draw func(*chart.Figure, chart.Size) ([]byte, error)) error {
	if err := os.MkdirAll(p.split, 0o777); err != nil {
		return err
	}
	for i, panel := range figure.Panels {
		alone := *figure
		alone.Panels, alone.PanelWidth, alone.PanelHeight = []*chart.Panel{panel}, max(figure.PanelWidth, 8), max(figure.PanelHeight, 4.4)
		picture, err := draw(&alone, p.size(format))
		if err != nil {
			return err
		}
		slug := strings.Trim(unsafeInName.ReplaceAllString(strings.ToLower(panel.Title), "-"), "-")
		name := filepath.Join(p.split, fmt.Sprintf("%02d-%.60s.%s", i+1, cmp.Or(slug, "panel"), format))
		if err := atomicfile.Write(name, picture); err != nil {
			return fmt.Errorf("cannot write %s: %w", name, source.Cause(err))
		}
	}
	return nil
}

func (c *command) html(ctx *cli.Context, operands []string) error {
	set, err := c.read(ctx, operands)
	if err != nil {
		return err
	}
	data, err := c.arrange(set)
	if err != nil {
		return err
	}
	return html.Write(ctx, report.New(set, c.report), set, data)
}
