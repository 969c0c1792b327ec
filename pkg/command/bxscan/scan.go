// Package bxscan is the bx-scan command.
package bxscan

import (
	"fmt"
	"io"

	"bx/pkg/internal/cli"
	"bx/pkg/internal/format"
)

// Main runs bx-scan with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	scanner := cli.Scanner{Companion: format.Companion}
	var options format.Options
	var list bool
	command := cli.Command{
		Name:     "bx-scan",
		Summary:  "read result files as run records",
		Operands: "[PATH...]",
		About: `Reads files, folders and tar or zip archives, plain, gzip or zstd, or else stdin, and writes one line of JSON for each run. ` +
			`Formats are recognised by content. A result that cannot be read becomes a problem record, and the rest goes on.`,
		Examples: []string{
			"bx-scan results | bx-group | bx-cv | bx-render md",
			"bx-scan results --path '{gpu}/{setup}' --set build=nightly > runs.ndjson",
			"go test -bench . -count 5 | bx-scan | bx-cv | bx-render md",
			"bx-scan out.json --each trials --config size=input.n --metric 'time (ms)=wall' | bx-cv",
		},
		Flags: append([]cli.Flag{
			cli.Bool(&options.All, "all", "read every metric, not only the usual ones"),
			cli.Choice(&options.Forced, "format", "read every file as `FORMAT`", format.Names()...),
			cli.Bool(&list, "formats", "list the formats"),
			cli.String(&options.Each, "each", "in any JSON, make a run of each element at the gjson `PATH`"),
			cli.Func("config", "take `NAME[=PATH]` as a setting: a numeric column or field, or a gjson path; may be repeated", "", options.AddConfig),
			cli.Each(&options.Metrics, "metric", "in any JSON, take `NAME=PATH` as a metric; may be repeated"),
			cli.Choice(&options.Decimal, "decimal", "the decimal `MARK` in CSV files, point or comma (default: inferred)", "point", "comma"),
			cli.Bool(&options.Cumulative, "cumulative", "powersched: the savings are running totals (default: the log decides)"),
			cli.Bool(&options.PerEpisode, "per-episode", "powersched: the savings are each episode's own"),
		}, scanner.Flags()...),
		Run: func(ctx *cli.Context) error {
			if list {
				return listFormats(ctx)
			}
			if err := options.Check(); err != nil {
				return err
			}
			return scanner.Run(ctx, format.Reader(options), ctx)
		},
	}
	return command.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func listFormats(w io.Writer) error {
	for _, f := range format.All() {
		if _, err := fmt.Fprintf(w, "%-11s %s\n", f.Name, f.About); err != nil {
			return err
		}
	}
	return nil
}
