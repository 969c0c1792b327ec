package bxfit

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/format"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/internal/run/sweep"
	"bx/pkg/record"
)

type sweeper struct {
	rules    cli.Rules
	schedule sweep.Schedule
	driver   sweep.Driver
	reading  format.Options

	// held waits for an output file, which is written only once no command is running.
	held             []record.Record
	usable, problems int
	first            *record.Problem
}

func sweepCommand() *cli.Command {
	s := &sweeper{schedule: sweep.DefaultSchedule(), driver: sweep.Driver{Key: "lambda", Metric: "occupancy"}}
	const most = 1e15
	return &cli.Command{
		Name:     "sweep",
		Summary:  "run a command for each of a series of values",
		Operands: "--out DIR -- COMMAND...",
		About: `Runs COMMAND, with no shell, once for each value, which replaces {} wherever that stands. Each output is saved as DIR/lambda_N.log and written as run records. ` +
			`A value that fails is a problem, and the sweep goes on. Run it again to resume.

Without --lambdas, it brackets the target range of a metric and then fills the range in geometric steps. Any command whose output bx-scan reads will do.`,
		Examples: []string{
			"bx-fit sweep --out sweep -- python train.py --evaluate-savings --workload-gen poisson --wg-poisson-lambdas4 {},0.3,1.0,3.0 > runs.ndjson",
			"bx-fit sweep --out scaling --key cpus --lambdas 1,2,4,8 -- go test -bench . -cpu {} | bx-group --ignore gomaxprocs | bx-fit | bx-render md",
		},
		Flags: append([]cli.Flag{
			cli.String(&s.driver.Dir, "out,out-dir", "keep the logs in `DIR`"),
			cli.String(&s.driver.Key, "key", "the swept config key's `NAME`"),
			cli.String(&s.driver.Metric, "metric", "steer by the mean of the metric `NAME`"),
			cli.Duration(&s.driver.Timeout, "timeout", "end a command and its children after `TIME`"),
			cli.Func("lambdas,values", "run just these `VALUES`, with commas between them", "", s.setValues),
			cli.Int(&s.schedule.Reference, "reference-lambda", "start at `N`", 1, cli.NoLimit),
			cli.Int(&s.schedule.Min, "min-lambda", "go no lower than `N`", 1, cli.NoLimit),
			cli.Int(&s.schedule.Max, "max-lambda", "go no higher than `N`", 1, cli.NoLimit),
			cli.Int(&s.schedule.Points, "num-points", "fill the range with `N` values, on top of those that found it", 2, 10000),
			cli.Int(&s.schedule.BracketSteps, "bracket-steps", "take at most `N` steps down, and as many up", 0, 1000),
			cli.Float(&s.schedule.BracketFactor, "bracket-factor", "step by the `FACTOR`", 1, most),
			cli.Float(&s.schedule.TargetMin, "target-occupancy-min", "go down until the metric reaches `X`", -most, most),
			cli.Float(&s.schedule.TargetMax, "target-occupancy-max", "go up until the metric reaches `X`", -most, most),
			cli.Float(&s.schedule.Tolerance, "occupancy-tolerance", "accept a target missed by `X`", 0, most),
			cli.Bool(&s.reading.All, "all", "read every metric, not only the usual ones"),
			cli.Bool(&s.reading.Cumulative, "cumulative", "powersched: the savings are running totals"),
			cli.Bool(&s.reading.PerEpisode, "per-episode", "powersched: the savings are each episode's own"),
		}, s.rules.Flags()...),
		Run: s.run,
	}
}

func (s *sweeper) setValues(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		x, ok := parse.Number(strings.TrimSpace(item))
		if !ok {
			return errors.New("want numbers with commas between them")
		}
		s.schedule.Values = append(s.schedule.Values, x)
	}
	return nil
}

var keyName = regexp.MustCompile(`^\w[\w.-]*$`)

func (s *sweeper) prepare(ctx *cli.Context) error {
	d := &s.driver
	switch {
	case d.Dir == "":
		return errors.New("name a folder for the logs with --out")
	case !keyName.MatchString(d.Key):
		return errors.New("--key must be a name of letters, digits, dots, dashes and underscores")
	}
	// The default limits are lambda's, and mean nothing to another key's own values.
	if err := errors.Join(s.reading.Check(), s.schedule.Check(d.Key == "lambda" || ctx.IsSet("min-lambda") || ctx.IsSet("max-lambda"))); err != nil {
		return err
	}
	if len(s.schedule.Values) > 0 {
		d.Metric = ""
	}
	d.Command, d.Read, d.Limits, d.Say = ctx.Operands, format.Reader(s.reading), s.rules.Limits, ctx.Say
	d.Emit = func(records []record.Record) error {
		for _, rec := range records {
			if problem, ok := rec.(*record.Problem); ok {
				ctx.Say("%v", problem)
				s.problems, s.first = s.problems+1, cmp.Or(s.first, problem)
			} else {
				s.usable++
			}
		}
		if ctx.OutputName() != "" {
			s.held = append(s.held, records...)
			return nil
		}
		return ndjson.Write(ctx, records)
	}
	return d.Prepare()
}

func (s *sweeper) run(ctx *cli.Context) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	running, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	warnings, err := s.schedule.Follow(func(value float64) (float64, error) { return s.driver.Run(running, value) })
	interrupted := running.Err() != nil
	if stop(); interrupted {
		return errors.New("interrupted; the finished logs are kept, and the same command resumes")
	} else if err != nil {
		return err
	}
	for _, warning := range warnings {
		ctx.Say("warning: %s %s", s.driver.Metric, warning)
	}
	if err := ndjson.Write(ctx, s.held); err != nil {
		return err
	}
	return s.rules.Judge(s.usable, s.problems, s.first)
}
