package bxfit

import (
	"context"

	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/internal/run/sweep"
	"bx/pkg/record"
)

const sweepAbout = "Runs COMMAND once for each value, without a shell. The value replaces every {} in COMMAND. " +
	"Each output is saved as DIR/lambda_N.log and written as run records, " +
	"so it must be in a format that bx-scan reads. " +
	"A value that fails is reported as a problem, and the sweep goes on. Run the sweep again to resume it.\n\n" +
	"Without --values, it chooses the values itself. It steps down and up from --reference-lambda " +
	"until a metric spans the target range, and then fills that range in geometric steps."

// These bounds on the flags of a sweep lie far above real use.
const (
	maxSweepPoints  = 10000
	maxBracketSteps = 1000
	maxSweepNumber  = 1e15
)

// sweepFlags holds the values of the flags of bx-fit sweep.
type sweepFlags struct {
	rules   cli.Rules
	options sweep.Options
}

func sweepCommand() *cli.Command {
	s := &sweepFlags{options: sweep.Defaults()}
	return &cli.Command{
		Name:     "sweep",
		Summary:  "run a command for each of a series of values",
		Operands: "--out DIR -- COMMAND...",
		About:    sweepAbout,
		Examples: []string{
			"bx-fit sweep --out sweep -- python train.py --evaluate-savings " +
				"--workload-gen poisson --wg-poisson-lambdas4 {},0.3,1.0,3.0 > runs.ndjson",
			"bx-fit sweep --out scaling --key cpus --values 1,2,4,8 -- go test -bench . -cpu {} | " +
				"bx-group --ignore gomaxprocs | bx-fit | bx-render md",
		},
		Flags: s.flags(),
		Run:   s.run,
	}
}

func (s *sweepFlags) flags() []cli.Flag {
	options := &s.options
	schedule := &options.Schedule

	own := []cli.Flag{
		cli.String(&options.Dir, "out,out-dir", "keep the logs in `DIR`, and resume from there"),
		cli.String(&options.Key, "key", "record the values under the config `KEY`"),
		cli.String(&options.Metric, "metric", "choose the values by the mean of the metric `NAME`"),
		cli.Duration(&options.Timeout, "timeout", "fail a run, and end its children, after `TIME`"),

		cli.Func("lambdas,values", "run just these `VALUES`, with commas between them", "", schedule.AddValues),
		cli.Int(&schedule.Reference, "reference-lambda", "start at `N`", 1, cli.NoLimit),
		cli.Int(&schedule.Min, "min-lambda", "go no lower than `N`", 1, cli.NoLimit),
		cli.Int(&schedule.Max, "max-lambda", "go no higher than `N`", 1, cli.NoLimit),
		cli.Int(&schedule.Points, "num-points",
			"fill the range with `N` values, on top of those that found it", 2, maxSweepPoints),
		cli.Int(&schedule.BracketSteps, "bracket-steps",
			"take at most `N` steps down, and as many up", 0, maxBracketSteps),
		cli.Float(&schedule.BracketFactor, "bracket-factor",
			"multiply or divide by `FACTOR` at each step", 1, maxSweepNumber),
		cli.Float(&schedule.TargetMin, "target-occupancy-min",
			"go down until the metric reaches `X`", -maxSweepNumber, maxSweepNumber),
		cli.Float(&schedule.TargetMax, "target-occupancy-max",
			"go up until the metric reaches `X`", -maxSweepNumber, maxSweepNumber),
		cli.Float(&schedule.Tolerance, "occupancy-tolerance",
			"accept a target missed by `X`", 0, maxSweepNumber),

		cli.Bool(&options.Reading.All, "all", "read every metric, not only the usual ones"),
		cli.Bool(&options.Reading.Cumulative, "cumulative",
			"powersched: the savings are running totals (default: the log decides)"),
		cli.Bool(&options.Reading.PerEpisode, "per-episode", "powersched: the savings are each episode's own"),
	}
	return append(own, s.rules.Flags()...)
}

func (s *sweepFlags) run(ctx *cli.Context) error {
	options := s.options
	options.Command = ctx.Operands
	options.BoundsGiven = ctx.IsSet("min-lambda") || ctx.IsSet("max-lambda")
	options.Limits = s.rules.Limits
	options.Say = ctx.Say

	// While an output file is open, Ctrl-C ends bx at once, which would leave the
	// command running. So the records for a file are held until the sweep is over.
	var held []record.Record
	options.Emit = func(records []record.Record) error {
		if ctx.OutputName() == "" {
			return ndjson.Write(ctx, records)
		}
		held = append(held, records...)
		return nil
	}

	summary, err := sweep.Run(context.Background(), options)
	if err != nil {
		return err
	}
	if err := ndjson.Write(ctx, held); err != nil {
		return err
	}
	return s.rules.Judge(summary.Usable, summary.Problems, summary.FirstProblem)
}
