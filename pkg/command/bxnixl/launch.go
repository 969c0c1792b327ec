package bxnixl

import (
	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/nixl/launch"
)

const (
	maxGPUs = 1024
	maxPort = 65535
)

func launchCommand() *cli.Command {
	options := &jobOptions{job: launch.Defaults()}
	return &cli.Command{
		Name:     "launch",
		Summary:  "write the sbatch script that runs a plan",
		Operands: "PLAN [-- BENCHMARK-FLAGS...]",
		About: "Writes one self-contained script " +
			"that starts each wave of the plan when the phase before it has ended. " +
			"Each submission leaves a new numbered folder, DIR/NAME/0, 1 and so on, which bx-nixl reads as one repeat.",
		Examples: []string{
			"bx-nixl launch plan.json --nodes 2 --time 30 --name expand -o expand.sbatch -- --kineto",
			"sbatch --wait expand.sbatch && bx-nixl check results",
		},
		Flags: append(options.flags(), scriptFlags(&options.job)...),
		Run: func(ctx *cli.Context) error {
			if err := options.layOut(ctx); err != nil {
				return err
			}
			return options.job.WriteScript(ctx)
		},
	}
}

// scriptFlags returns the flags that matter to the script, and not to the plan's layout.
func scriptFlags(job *launch.Job) []cli.Flag {
	return []cli.Flag{
		cli.String(&job.Name, "name", "call the case `NAME`"),
		cli.String(&job.Results, "out", "keep results below `DIR`, which all nodes must see"),

		cli.String(&job.Image, "image", "run in the container `IMAGE`, through pyxis"),
		cli.Each(&job.Mounts, "mount", "also mount `FROM:TO` in the container; may be repeated"),
		cli.String(&job.Python, "python", "run the benchmark with the Python `INTERPRETER`"),
		cli.String(&job.Script, "script", "run the benchmark's elastic.py from `PATH`"),
		cli.Each(&job.Env, "env", "set `NAME=VALUE` for the benchmark; may be repeated"),

		cli.String(&job.Partition, "partition", "submit the job to Slurm's `PARTITION`"),
		cli.String(&job.Account, "account", "charge the job to Slurm's `ACCOUNT`"),
		cli.String(&job.NodeList, "nodelist", "run on these `HOSTS`"),
		cli.Int(&job.GPUs, "gpus-per-node", "ask for `N` GPUs on each node", 1, maxGPUs),
		cli.String(&job.MPI, "mpi", "give srun the MPI `TYPE` (default: the cluster's)"),
		cli.Each(&job.Directives, "sbatch", "add the #SBATCH `OPTION`, such as --exclusive; may be repeated"),
		cli.Each(&job.SrunArgs, "srun", "add the `OPTION` to each srun; may be repeated"),

		cli.Int(&job.PhaseTimeout, "phase-timeout",
			"wait `SECONDS` for a phase (default: its share of the time limit, or of 600)", 1, cli.NoLimit),
		cli.Int(&job.StartupTimeout, "startup-timeout", "wait `SECONDS` for the store", 1, cli.NoLimit),
		cli.Int(&job.StorePort, "store-port", "probe the store at `PORT`; this does not move the store", 1, maxPort),
	}
}
