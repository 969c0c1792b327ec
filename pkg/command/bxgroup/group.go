// Package bxgroup is the bx-group command.
package bxgroup

import (
	"io"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

// Main runs bx-group with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var filter cli.Filter
	var options group.Options
	command := cli.Command{
		Name:     "bx-group",
		Summary:  "gather the runs of each configuration",
		Operands: "[FILE...]",
		About: `Reads run records, or plain JSON objects, and writes one group record for each configuration. ` +
			`It flags runs that may not be repeats, and counts a copied run once. Failed runs and problems are passed on.

A KEY is any key of a run's config or meta, such as dir or file; dir.1 is the folder above dir. In plain objects it may also be a number.`,
		Examples: []string{
			"bx-scan results | bx-group | bx-cv | bx-render md",
			"bx-scan results | bx-group --also cpuset_cpus --ignore vllm_version | bx-cv",
			"jq -c '{name, threads, seconds}' runs/*.json | bx-group --also threads | bx-cv",
		},
		Flags: append([]cli.Flag{
			cli.List(&options.By, "by", "group by these `KEYS` alone"),
			cli.List(&options.Also, "also", "group by these `KEYS` too"),
			cli.List(&options.Ignore, "ignore", "neither group by these `KEYS` nor warn of them"),
			cli.Bool(&options.Split, "split", "split each mixed group, and only those, as its warning recommends"),
			cli.Bool(&options.Pool, "pool", "count every record, and every repeat within a process, as a run of its own"),
		}, filter.Flags()...),
		Run: func(ctx *cli.Context) error { return run(ctx, &filter, options) },
	}
	return command.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func run(ctx *cli.Context, filter *cli.Filter, options group.Options) error {
	grouper := group.New(options)
	filter.Settings = slices.Concat(options.By, options.Also)
	err := filter.Read(ctx, ctx.Operands, func(item ndjson.Item) bool {
		run, ok := item.Record.(*record.Run)
		if ok = ok && dataset.Usable(run); ok {
			grouper.Add(run)
		}
		return ok
	})
	if err != nil {
		return err
	}
	groups, err := grouper.Groups()
	if err != nil {
		return err
	}
	for _, g := range groups {
		ctx.Warn(g.Flags)
	}
	if err := ndjson.Write(ctx, groups); err != nil {
		return err
	}
	return filter.PassOn(ctx)
}
