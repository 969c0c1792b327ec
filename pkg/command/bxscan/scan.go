// Package bxscan is the bx-scan command. It takes result files, and gives their
// runs as NDJSON. It only wires flags: package format recognises and reads the
// files, and [cli.Scanner] finds them.
package bxscan

import (
	"errors"
	"fmt"
	"io"

	"bx/pkg/internal/cli"
	"bx/pkg/internal/format"
	"bx/pkg/internal/format/pattern"
)

const about = "Reads benchmark results, and writes one line of JSON for each run. " +
	"A PATH is a file, a folder, or a tar or zip archive, and may be compressed with gzip or zstd. " +
	"Without a PATH, it reads stdin. It recognises each format by the file's content." +
	"\n\n" +
	"A run has a config, which holds its settings, and metrics, which hold what was measured. " +
	"A result that cannot be read becomes a problem record, and the scan goes on."

// Main runs bx-scan with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &scanCommand{}
	command := cli.Command{
		Name:     "bx-scan",
		Summary:  "read result files as run records",
		Operands: "[PATH...]",
		About:    about,
		Examples: []string{
			"bx-scan results | bx-group | bx-cv | bx-render md",
			"bx-scan results --path '{gpu}/{setup}' --set build=nightly > runs.ndjson",
			"bx-scan logs --per-request | bx-cv | bx-render md",
			"go test -bench . -count 5 | bx-scan | bx-cv | bx-render md",
			"bx-scan logs --match 'throughput=(?P<speed (img/s)>[0-9.]+)' --skip 1 | bx-cv | bx-render md",
			"bx-scan out.json --each trials --config size=input.n --metric 'time (ms)=wall' | bx-cv",
		},
		Flags: c.flags(),
		Run:   c.run,
	}
	return command.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

// A scanCommand holds what the flags say.
type scanCommand struct {
	scanner     cli.Scanner
	options     format.Options
	match       pattern.Options
	listFormats bool
}

func (c *scanCommand) flags() []cli.Flag {
	generic := &c.options.Generic
	own := []cli.Flag{
		cli.Bool(&c.options.All, "all", "read every metric, not only the usual ones"),
		cli.Choice(&c.options.Forced, "format", "read every file as `FORMAT`", format.Names()...),
		cli.Bool(&c.listFormats, "formats", "list the formats"),
		cli.String(&generic.Each, "each", "in any JSON, make a run of each element at the gjson `PATH`"),
		cli.Func("config",
			"take `NAME[=PATH]` as a setting: a numeric column or field, or a gjson path; may be repeated",
			"", generic.AddConfig),
		cli.Each(&generic.Metrics, "metric", "in any JSON, take `NAME=PATH` as a metric; may be repeated"),
		cli.Bool(&generic.PerRequest, "per-request",
			"take each row of a table, or each JSON line, as one request, "+
				"and make one run of each file, with means and percentiles"),
		cli.Each(&c.match.Patterns, "match",
			"read any log by the named groups of `REGEX`, as in 'took (?P<time (ms)>[0-9.]+)'; may be repeated"),
		cli.Int(&c.match.Skip, "skip", "with --match, leave out the first `N` matches as a warm-up", 0, cli.NoLimit),
		cli.Choice(&generic.Decimal, "decimal",
			"read CSV files with the decimal `MARK` point or comma (default: inferred)", "point", "comma"),
		cli.Bool(&c.options.Cumulative, "cumulative",
			"powersched: the savings are running totals (default: the log decides)"),
		cli.Bool(&c.options.PerEpisode, "per-episode", "powersched: the savings are each episode's own"),
	}
	return append(own, c.scanner.Flags()...)
}

func (c *scanCommand) run(ctx *cli.Context) error {
	if c.listFormats {
		return writeFormats(ctx)
	}
	if err := c.options.Check(); err != nil {
		return err
	}
	if len(c.match.Patterns) > 0 {
		return c.runPatterns(ctx)
	}
	if ctx.IsSet("skip") {
		return errors.New("--skip needs --match")
	}

	c.scanner.Companion = format.Companions(c.options)
	return c.scanner.Run(ctx, format.Reader(c.options), ctx)
}

// runPatterns reads every file by the user's patterns, and none as a known format.
func (c *scanCommand) runPatterns(ctx *cli.Context) error {
	for _, flag := range []string{"format", "each", "per-request", "decimal"} {
		if ctx.IsSet(flag) {
			return fmt.Errorf("--%s does not apply to --match", flag)
		}
	}

	c.match.Settings = c.options.Generic.Configs
	c.match.Metrics = c.options.Generic.Metrics
	read, err := pattern.New(c.match)
	if err != nil {
		return err
	}

	c.scanner.Patterns = c.match.Patterns
	return c.scanner.Run(ctx, read, ctx)
}

func writeFormats(w io.Writer) error {
	for _, f := range format.All() {
		if _, err := fmt.Fprintf(w, "%-11s %s\n", f.Name, f.About); err != nil {
			return err
		}
	}
	return nil
}
