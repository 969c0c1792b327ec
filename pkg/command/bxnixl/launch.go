package bxnixl

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/nixl/launch"
	"bx/pkg/internal/format/nixl/plan"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/render/document"
)

// A layout is the flags that plan and launch share.
type layout struct {
	launch.Job
	planText string
	warnings []string
}

func (l *layout) flags() []cli.Flag {
	l.Job = launch.Defaults()
	return []cli.Flag{
		cli.String(&l.planText, "plan", "the `PLAN`, in place of the first operand"),
		cli.Int(&l.Nodes, "nodes,N", "use `N` nodes (default: as many as the plan needs)", 1, 1<<20),
		cli.Int(&l.PerNode, "processes-per-node", "start at most `N` workers on a node over the whole run (default: an equal share, or 8)", 1, 1<<20),
		cli.Func("time,time-limit", "the job's time `LIMIT` as Slurm reads it, which the phases share as their timeout", "", func(text string) (err error) {
			l.TimeLimit, err = launch.ParseTimeLimit(text)
			return err
		}),
	}
}

// resolve reads and checks the plan, and lays it out on the nodes.
func (l *layout) resolve(ctx *cli.Context) (err error) {
	if l.Args = ctx.Operands; l.planText == "" && len(l.Args) > 0 {
		l.planText, l.Args = l.Args[0], l.Args[1:]
	} else if l.planText == "" {
		return errors.New("give a plan: a JSON file, - for stdin, or text such as '[[0,1],[0,1,2,3]]'")
	}
	name, text := "the plan", []byte(l.planText)
	if strings.IndexAny(strings.TrimSpace(l.planText), "[{") != 0 {
		file := ctx.File(l.planText, source.DefaultLimits())
		name = file.Name
		text, err = file.ReadAll()
	}
	if err == nil {
		l.Plan, err = plan.Parse(text)
	}
	if err != nil {
		return scan.ProblemOf(name, err)
	}
	setting := func(name string, fallback int) int {
		n, _ := strconv.Atoi(l.Settings()[name])
		return cmp.Or(n, fallback)
	}
	experts := plan.Experts{PerRank: setting("num_experts_per_rank", plan.DefaultExperts.PerRank), TopK: setting("num_topk", plan.DefaultExperts.TopK)}
	if l.warnings, err = l.Plan.Check(experts); err != nil {
		return errors.New("the plan cannot run: " + strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	share := func(parts int) int { return (l.Plan.Workers() + parts - 1) / parts }
	l.Nodes = cmp.Or(l.Nodes, share(cmp.Or(l.PerNode, 8)))
	l.PerNode = cmp.Or(l.PerNode, share(l.Nodes))
	l.PhaseTimeout = cmp.Or(l.PhaseTimeout, launch.PhaseTimeout(l.TimeLimit, len(l.Plan)))
	var warnings []string
	l.Waves, warnings, err = l.Plan.Waves(l.Nodes, l.PerNode)
	l.warnings = append(l.warnings, warnings...)
	for _, warning := range l.warnings {
		ctx.Say("warning: %s", warning)
	}
	return err
}

func planCommand() *cli.Command {
	var l layout
	var asJSON bool
	return &cli.Command{
		Name:     "plan",
		Summary:  "check a plan and show its waves of launches",
		Operands: "PLAN [-- BENCHMARK-FLAGS...]",
		About: `PLAN is a JSON file, - for stdin, or the JSON itself: a list of phases, each a list of ranks, in which -R kills rank R. ` +
			`A plan that cannot run exits 2; one that may not gets warnings.`,
		Examples: []string{"bx-nixl plan '[[0,1,2,3],[0,1,2,3,4,5,6,7]]' --nodes 2 --processes-per-node 4"},
		Flags:    append(l.flags(), cli.Bool(&asJSON, "json", "write the waves as JSON")),
		Run: func(ctx *cli.Context) error {
			if err := l.resolve(ctx); err != nil {
				return err
			}
			if asJSON {
				return l.writeJSON(ctx)
			}
			return l.writeTable(ctx)
		},
	}
}

func (l *layout) writeJSON(w io.Writer) error {
	return json.NewEncoder(w).Encode(struct {
		Nodes        int         `json:"nodes"`
		PerNode      int         `json:"processes_per_node"`
		Waves        []plan.Wave `json:"waves"`
		PhaseTimeout int         `json:"phase_timeout_s"`
		Warnings     []string    `json:"warnings"`
	}{l.Nodes, l.PerNode, l.Waves, l.PhaseTimeout, append([]string{}, l.warnings...)})
}

func (l *layout) writeTable(w io.Writer) error {
	t := new(document.Table).Numbers("Phase").Text("Starts after").Numbers("Node", "Workers").Text("Role")
	for _, wave := range l.Waves {
		for _, one := range wave.Launches {
			after, role := fmt.Sprintf("phase %d ends", wave.Phase-1), "connects to node 0"
			if !one.TCPServer {
				after, role = "–", "hosts the servers"
			} else if wave.Phase == 0 {
				after = "the store is up"
			}
			t.Add(document.Cells(strconv.Itoa(wave.Phase), after, strconv.Itoa(one.Node), strconv.Itoa(one.Processes), role)...)
		}
	}
	var d document.Document
	d.Paragraph(document.Say("Phases: %d. Workers: %d. Planned kills: %d. Nodes: %d, with %d slots each. Timeout of a phase: %d s.",
		len(l.Plan), l.Plan.Workers(), l.Plan.KillCount(), l.Nodes, l.PerNode, l.PhaseTimeout))
	d.Table(t)
	_, err := w.Write(d.Markdown())
	return err
}

func launchCommand() *cli.Command {
	var l layout
	shared := l.flags()
	return &cli.Command{
		Name:     "launch",
		Summary:  "write the sbatch script that runs a plan",
		Operands: "PLAN [-- BENCHMARK-FLAGS...]",
		About: `Writes one self-contained script that starts each wave of the plan when the phase before it has ended. ` +
			`Each submission leaves a new numbered folder, DIR/NAME/0, 1 and so on, which bx-nixl reads as one repeat.`,
		Examples: []string{
			"bx-nixl launch plan.json --nodes 2 --time 30 --name expand -o expand.sbatch -- --kineto",
			"sbatch --wait expand.sbatch && bx-nixl check results",
		},
		Flags: append(shared,
			cli.String(&l.Name, "name", "the case's `NAME`"),
			cli.String(&l.Results, "out", "keep results below `DIR`, which all nodes must see"),
			cli.String(&l.Image, "image", "run in the container `IMAGE`, through pyxis"),
			cli.Each(&l.Mounts, "mount", "also mount `FROM:TO` in the container; may be repeated"),
			cli.String(&l.Python, "python", "the `INTERPRETER`"),
			cli.String(&l.Script, "script", "the `PATH` of elastic.py"),
			cli.Each(&l.Env, "env", "set `NAME=VALUE` for the benchmark; may be repeated"),
			cli.String(&l.Partition, "partition", "Slurm's `PARTITION`"),
			cli.String(&l.Account, "account", "Slurm's `ACCOUNT`"),
			cli.String(&l.NodeList, "nodelist", "run on these `HOSTS`"),
			cli.Int(&l.GPUs, "gpus-per-node", "ask for `N` GPUs on each node", 1, 1024),
			cli.String(&l.MPI, "mpi", "srun's MPI `TYPE` (default: the cluster's)"),
			cli.Each(&l.Directives, "sbatch", "add the #SBATCH `OPTION`, such as --exclusive; may be repeated"),
			cli.Each(&l.SrunArgs, "srun", "add the `OPTION` to each srun; may be repeated"),
			cli.Int(&l.PhaseTimeout, "phase-timeout", "wait `SECONDS` for a phase (default: its share of the time limit, or of 600)", 1, cli.NoLimit),
			cli.Int(&l.StartupTimeout, "startup-timeout", "wait `SECONDS` for the store", 1, cli.NoLimit),
			cli.Int(&l.StorePort, "store-port", "probe the store at `PORT`; this does not move the store", 1, 65535)),
		Run: func(ctx *cli.Context) error {
			if err := l.resolve(ctx); err != nil {
				return err
			}
			return l.Write(ctx)
		},
	}
}
