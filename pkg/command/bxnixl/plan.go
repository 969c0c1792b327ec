package bxnixl

import (
	"io"
	"strconv"

	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/nixl/launch"
	"bx/pkg/internal/render/document"
)

func planCommand() *cli.Command {
	options := &jobOptions{job: launch.Defaults()}
	var asJSON bool
	return &cli.Command{
		Name:     "plan",
		Summary:  "check a plan and show its waves of launches",
		Operands: "PLAN [-- BENCHMARK-FLAGS...]",
		About: "Checks a plan, and shows its waves. " +
			"A wave is the launches that start the ranks which join in one phase. " +
			"It exits 2 if the plan cannot run, and warns if it might not.\n\n" +
			"PLAN is a JSON file, - for stdin, or the JSON itself. " +
			"It is a list of phases, and each phase is a list of ranks. A negative number kills that rank.",
		Examples: []string{"bx-nixl plan '[[0,1,2,3],[0,1,2,3,4,5,6,7]]' --nodes 2 --processes-per-node 4"},
		Flags:    append(options.flags(), cli.Bool(&asJSON, "json", "write the waves as JSON")),
		Run: func(ctx *cli.Context) error {
			if err := options.layOut(ctx); err != nil {
				return err
			}
			if asJSON {
				return options.job.WriteLayout(ctx)
			}
			return writeWaves(ctx, &options.job)
		},
	}
}

// writeWaves writes a job's layout as Markdown, with a row for each launch.
func writeWaves(w io.Writer, job *launch.Job) error {
	table := new(document.Table).Numbers("Phase").Text("Starts after").Numbers("Node", "Workers").Text("Role")
	for _, wave := range job.Waves {
		for _, one := range wave.Launches {
			table.Add(document.Cells(
				strconv.Itoa(wave.Phase),
				wave.StartsAfter(one),
				strconv.Itoa(one.Node),
				strconv.Itoa(one.Processes),
				one.Role(),
			)...)
		}
	}

	var doc document.Document
	doc.Paragraph(document.Say(
		"Phases: %d. Workers: %d. Planned kills: %d. Nodes: %d, with %d slots each. Timeout of a phase: %d s.",
		len(job.Plan), job.Plan.Workers(), job.Plan.KillCount(), job.Nodes, job.PerNode, job.PhaseTimeout))
	doc.Table(table)

	_, err := w.Write(doc.Markdown())
	return err
}
