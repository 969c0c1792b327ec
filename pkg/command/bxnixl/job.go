package bxnixl

import (
	"errors"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/nixl/launch"
	"bx/pkg/internal/format/nixl/plan"
	"bx/pkg/internal/input/source"
)

// maxCount bounds the nodes and the workers on each, so that their product cannot overflow.
const maxCount = 1 << 20

// jobOptions are what the subcommands plan and launch share.
type jobOptions struct {
	job launch.Job
	// plan is the value of --plan: JSON, or the name of a file.
	plan string
}

func (o *jobOptions) flags() []cli.Flag {
	return []cli.Flag{
		cli.String(&o.plan, "plan", "use `PLAN` in place of the first operand"),
		cli.Int(&o.job.Nodes, "nodes,N", "use `N` nodes (default: as many as the plan needs)", 1, maxCount),
		cli.Int(&o.job.PerNode, "processes-per-node",
			"start at most `N` workers on a node over the whole run (default: an equal share, or 8)", 1, maxCount),
		cli.Func("time,time-limit",
			"the job's time `LIMIT` as Slurm reads it, which the phases share as their timeout", "", o.setTimeLimit),
	}
}

func (o *jobOptions) setTimeLimit(text string) (err error) {
	o.job.TimeLimit, err = parse.SlurmTimeLimit(text)
	o.job.Unlimited = o.job.TimeLimit == 0
	return err
}

// layOut completes the job from the operands, and tells the user of any warnings.
func (o *jobOptions) layOut(ctx *cli.Context) error {
	planOperand, benchmarkArgs, err := o.splitOperands(ctx.Operands)
	if err != nil {
		return err
	}
	o.job.Args = benchmarkArgs

	fileNamed := func(name string) *source.File { return ctx.File(name, source.DefaultLimits()) }
	o.job.Plan, err = plan.Load(planOperand, fileNamed)
	if err != nil {
		return err
	}

	err = o.job.LayOut()
	for _, warning := range o.job.Warnings {
		ctx.Say("warning: %s", warning)
	}
	return err
}

// splitOperands takes the first operand as the plan, unless --plan gave one.
func (o *jobOptions) splitOperands(operands []string) (planOperand string, benchmarkArgs []string, err error) {
	if o.plan != "" {
		return o.plan, operands, nil
	}
	if len(operands) == 0 {
		return "", nil, errors.New("give a plan: a JSON file, - for stdin, or text such as '[[0,1],[0,1,2,3]]'")
	}
	return operands[0], operands[1:], nil
}
