package bxfit

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/sacct"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

func workloadCommand() *cli.Command {
	var rules cli.Rules
	options := sacct.Defaults()
	return &cli.Command{
		Name:     "workload",
		Summary:  "describe the jobs in sacct's output",
		Operands: "[LOG...]",
		About: "Reads the output of Slurm's sacct, and writes a workload record for each log. " +
			"The record tells how the jobs arrive, how large they are, how they come in bursts, " +
			"and with which flags powersched would imitate them.\n\n" +
			"The columns may have fixed widths, or be separated by pipes or commas. " +
			"It needs the columns Submit, Elapsed or ElapsedRaw, NCPUS and NNodes.",
		Examples: []string{
			"sacct -aX -S now-30days --format=JobID%30,State,Submit,ElapsedRaw,NCPUS,NNodes" +
				" | bx-fit workload | bx-render md",
			"bx-fit workload jobs.log --since 2026-06-01 | jq -r .suggested_flags",
		},
		Flags: append(workloadFlags(&options), rules.Flags()...),
		Run:   func(ctx *cli.Context) error { return runWorkload(ctx, &rules, options) },
	}
}

func workloadFlags(o *sacct.Options) []cli.Flag {
	return []cli.Flag{
		timeFlag(&o.Since, "since", "count the jobs submitted from `TIME` on"),
		timeFlag(&o.Until, "until", "count the jobs submitted before `TIME`"),
		cli.Bool(&o.ActiveHoursOnly, "no-include-zero-hours", "count only the hours with a submission"),

		cli.Float(&o.Small.Hours, "small-duration-max", "a small job takes at most `HOURS`", 0, cli.NoLimit),
		cli.Float(&o.Small.Nodes, "small-nodes-max", "a small job has at most `N` nodes", 0, cli.NoLimit),
		cli.Float(&o.Small.Cores, "small-cores-max", "a small job has at most `N` cores on each node", 0, cli.NoLimit),
		cli.Float(&o.Heavy.Hours, "heavy-duration-min", "a heavy job takes at least `HOURS`", 0, cli.NoLimit),
		cli.Float(&o.Heavy.Nodes, "heavy-nodes-min", "a heavy job has at least `N` nodes", 0, cli.NoLimit),
		cli.Float(&o.Heavy.Cores, "heavy-cores-min", "a heavy job has at least `N` cores on each node", 0, cli.NoLimit),

		rangeFlag(&o.Small.Burst, "assumed-burst-small-jobs", "a burst has `LOW:HIGH` small jobs", 1, cli.NoLimit),
		rangeFlag(&o.Heavy.Burst, "assumed-burst-heavy-jobs", "a burst has `LOW:HIGH` heavy jobs", 1, cli.NoLimit),
		cli.Float(&o.BaselineQuantile, "baseline-quantile",
			"the baseline is the quantile `Q` of the active hours", 0, 1),
		cli.Float(&o.EventQuantile, "burst-event-quantile",
			"a burst hour exceeds the baseline by the quantile `Q` of all excesses", 0, 1),
		rangeFlag(&o.RangeQuantiles, "burst-range-quantiles", "suggested ranges span the quantiles `LOW:HIGH`", 0, 1),
	}
}

// timeFlag is a flag that takes a date, with or without a time of day.
func timeFlag(into *time.Time, name, usage string) cli.Flag {
	return cli.Func(name, usage, "", func(text string) error {
		when, ok := parse.Time(text)
		if !ok {
			return errors.New("want a date or time such as 2026-06-01 or 2026-06-01T08:00")
		}
		*into = when
		return nil
	})
}

// rangeFlag is a flag that takes LOW:HIGH, both from least to most.
func rangeFlag(into *record.Interval, name, usage string, least, most float64) cli.Flag {
	shown := fmt.Sprintf("%g:%g", into.Low, into.High)
	return cli.Func(name, usage, shown, func(text string) error {
		lowText, highText, _ := strings.Cut(text, ":")
		low, hasLow := parse.Number(lowText)
		high, hasHigh := parse.Number(highText)
		if !hasLow || !hasHigh || low < least || low > high || high > most {
			return fmt.Errorf("want LOW:HIGH, rising, and %s", cli.Span(least, most))
		}
		*into = record.Interval{Low: low, High: high}
		return nil
	})
}

func runWorkload(ctx *cli.Context, rules *cli.Rules, options sacct.Options) error {
	operands, err := ctx.Inputs(ctx.Operands)
	if err != nil {
		return err
	}
	files := source.Walk(operands, ctx.In, rules.Limits)

	var workloads []*record.Workload
	var problems []*record.Problem
	for result := range sacct.Describe(files, options) {
		sayWorkloadDoubts(ctx, result)
		if result.Workload != nil {
			workloads = append(workloads, result.Workload)
		}
		problems = append(problems, result.Problems...)
	}

	if err := ndjson.Write(ctx, workloads); err != nil {
		return err
	}
	if err := ndjson.Write(ctx, problems); err != nil {
		return err
	}

	var firstProblem *record.Problem
	if len(problems) > 0 {
		firstProblem = problems[0]
	}
	return rules.Judge(len(workloads), len(problems), firstProblem)
}

// sayWorkloadDoubts tells of a log's flags and problems, for those who do not end their pipe in a report.
func sayWorkloadDoubts(ctx *cli.Context, result sacct.Result) {
	if result.Workload != nil {
		for _, flag := range result.Workload.Flags {
			ctx.Say("%s: warning: %s", result.Workload.Source, flag.Message)
		}
	}
	for _, problem := range result.Problems {
		ctx.Say("%v", problem)
	}
}
