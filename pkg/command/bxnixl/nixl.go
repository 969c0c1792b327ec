// Package bxnixl is the bx-nixl command. It takes the logs and run folders of
// NIXL EP, and gives run records. Its subcommands judge runs (check), check a
// plan (plan), and write the script that runs one (launch). Start reading at [Main].
package bxnixl

import (
	"io"

	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/nixl"
)

// Main runs bx-nixl with the arguments after the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var scanner cli.Scanner
	command := cli.Command{
		Name:     "bx-nixl",
		Summary:  "read NIXL EP logs as run records",
		Operands: "[PATH...]",
		About: "Reads the logs of NIXL EP, an expert-parallel GPU benchmark, " +
			"and writes a run record for each measurement, with its case, node, phase and rank. " +
			"A PATH is a log, a run folder or a tree of CloudAI scenarios. " +
			"Without a PATH, it reads stdin, and writes each record as its line arrives.\n\n" +
			"A run folder is first judged as by bx-nixl check. If it does not pass, its records are marked as failed.",
		Examples: []string{
			"bx-nixl results | bx-group --by case,node | bx-cv | bx-render md",
			"bx-nixl results | bx-group --by case,phase | bx-cv | bx-render png -o phases.png",
			"tail -f nixl-ep-node-0.log | bx-nixl | jq -c '[.config.rank, .metrics.bandwidth]'",
		},
		Flags: scanner.Flags(),
		Run:   func(ctx *cli.Context) error { return scanner.Run(ctx, nixl.Read, ctx) },
		Sub:   []*cli.Command{checkCommand(), planCommand(), launchCommand()},
	}
	return command.Main(args, cli.Streams{In: stdin, Out: stdout, Err: stderr})
}
