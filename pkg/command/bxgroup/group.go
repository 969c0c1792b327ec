// Package bxgroup is the bx-group command. It reads run records and writes a group
// record for each configuration. [Main] wires its flags to the package analysis/group.
package bxgroup

import (
	"io"
	"slices"

	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/analysis/pipeline"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/ndjson"
)

const about = "Gathers the runs that are repeats of one configuration, and writes a group record for each. " +
	"It reads folders, archives and result files, as well as runs and plain JSON objects. " +
	"It also merges saved groups and stats. Failed runs and problems are passed on." +
	"\n\n" +
	"Runs are repeats if their settings are equal. " +
	"It also looks for settings in the names of files and folders, and in the other values that a result records " +
	"(its meta), and says what it found. A group whose runs may not be repeats is flagged as mixed. " +
	"A copied run counts once." +
	"\n\n" +
	"A KEY is a key of a run's config or meta, a setting in a name, or a numeric column or field. " +
	"Every run from bx-scan has the keys dir and file, and dir.1 is the folder above dir. " +
	"Separate several keys with commas: --ignore dir,file takes no settings from names."

// A command holds what the flags set.
type command struct {
	filter  cli.Filter
	options group.Options
}

// Main runs bx-group with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &command{}
	spec := cli.Command{
		Name:     "bx-group",
		Summary:  "gather the runs of each configuration",
		Operands: "[PATH...]",
		About:    about,
		Examples: []string{
			"bx-scan results | bx-group | bx-cv | bx-render md",
			"bx-scan results | bx-group --also cpuset_cpus --ignore vllm_version | bx-cv",
			"jq -c '{name, threads, seconds}' runs/*.json | bx-group --also threads | bx-cv",
		},
		Flags: append(c.flags(), c.filter.Flags()...),
		Run:   c.run,
	}
	return spec.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}

func (c *command) flags() []cli.Flag {
	return []cli.Flag{
		cli.List(&c.options.By, "by", "group by `KEY` and by nothing else; may be repeated"),
		cli.List(&c.options.Also, "also", "group by `KEY` too; may be repeated"),
		cli.List(&c.options.Ignore, "ignore", "do not group by `KEY`, or warn about it; may be repeated"),
		cli.Bool(&c.options.NoInfer, "no-infer", "take no settings from names, or from the meta that results record"),
		cli.Bool(&c.options.Split, "split", "split each mixed group, and only those, as its warning recommends"),
		cli.Bool(&c.options.Pool, "pool", "count every record, and every repeat within a process, as a run of its own"),
	}
}

func (c *command) run(ctx *cli.Context) error {
	c.filter.Settings = slices.Concat(c.options.By, c.options.Also)
	grouping := pipeline.NewGroupFilter(c.options)
	if err := c.filter.Read(ctx, ctx.Operands, grouping.Take); err != nil {
		return err
	}
	groups, flags, err := grouping.Groups()
	if err != nil {
		return err
	}

	ctx.Warn(flags)
	if err := ndjson.Write(ctx, groups); err != nil {
		return err
	}
	return grouping.PassOn(ctx)
}
