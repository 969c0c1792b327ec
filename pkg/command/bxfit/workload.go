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
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

func workloadCommand() *cli.Command {
	var rules cli.Rules
	o := sacct.Defaults()
	return &cli.Command{
		Name:     "workload",
		Summary:  "describe the jobs in sacct's output",
		Operands: "[LOG...]",
		About: `Reads sacct's output, in fixed widths, with pipes or as CSV, and writes a workload record for each log: arrivals, sizes, bursts, ` +
			`and the flags with which powersched would imitate them. It needs the columns Submit, Elapsed or ElapsedRaw, NCPUS and NNodes.`,
		Examples: []string{
			"sacct -aX -S now-30days --format=JobID%30,State,Submit,ElapsedRaw,NCPUS,NNodes | bx-fit workload | bx-render md",
			"bx-fit workload jobs.log --since 2026-06-01 | jq -r .suggested_flags",
		},
		Flags: append([]cli.Flag{
			cli.Func("since", "count the jobs submitted from `TIME` on", "", setTime(&o.Since)),
			cli.Func("until", "count the jobs submitted before `TIME`", "", setTime(&o.Until)),
			cli.Bool(&o.ActiveHoursOnly, "no-include-zero-hours", "count only the hours with a submission"),
			cli.Float(&o.Small.Hours, "small-duration-max", "a small job takes at most `HOURS`", 0, cli.NoLimit),
			cli.Float(&o.Small.Nodes, "small-nodes-max", "and at most `N` nodes", 0, cli.NoLimit),
			cli.Float(&o.Small.Cores, "small-cores-max", "and at most `N` cores on each", 0, cli.NoLimit),
			cli.Float(&o.Heavy.Hours, "heavy-duration-min", "a heavy job takes at least `HOURS`", 0, cli.NoLimit),
			cli.Float(&o.Heavy.Nodes, "heavy-nodes-min", "and at least `N` nodes", 0, cli.NoLimit),
			cli.Float(&o.Heavy.Cores, "heavy-cores-min", "and at least `N` cores on each", 0, cli.NoLimit),
			pair(&o.Small.Burst, "assumed-burst-small-jobs", "a burst has `LOW:HIGH` small jobs", 1, cli.NoLimit),
			pair(&o.Heavy.Burst, "assumed-burst-heavy-jobs", "a burst has `LOW:HIGH` heavy jobs", 1, cli.NoLimit),
			cli.Float(&o.BaselineQuantile, "baseline-quantile", "the baseline is the quantile `Q` of the active hours", 0, 1),
			cli.Float(&o.EventQuantile, "burst-event-quantile", "a burst hour exceeds the baseline by the quantile `Q` of all excesses", 0, 1),
			pair(&o.RangeQuantiles, "burst-range-quantiles", "suggested ranges span the quantiles `LOW:HIGH`", 0, 1),
		}, rules.Flags()...),
		Run: func(ctx *cli.Context) error { return describe(ctx, &rules, o) },
	}
}

func setTime(into *time.Time) func(string) error {
	return func(text string) error {
		var ok bool
		if *into, ok = parse.Time(text); !ok {
			return errors.New("want a date or time such as 2026-06-01 or 2026-06-01T08:00")
		}
		return nil
	}
}

func pair(into *[2]float64, name, usage string, least, most float64) cli.Flag {
	return cli.Func(name, usage, fmt.Sprintf("%g:%g", into[0], into[1]), func(text string) error {
		low, high, _ := strings.Cut(text, ":")
		into[0], _ = parse.Number(low)
		into[1], _ = parse.Number(high)
		if !(least <= into[0] && into[0] <= into[1] && into[1] <= most) {
			return fmt.Errorf("want LOW:HIGH, rising, and %s", cli.Span(least, most))
		}
		return nil
	})
}

func describe(ctx *cli.Context, rules *cli.Rules, options sacct.Options) error {
	operands, err := ctx.Inputs(ctx.Operands)
	if err != nil {
		return err
	}
	var workloads []*record.Workload
	var problems []*record.Problem
	for file, err := range source.Unpacked(source.Walk(operands, ctx.In, rules.Limits)) {
		var w *record.Workload
		var found []*record.Problem
		if err == nil {
			w, found, err = sacct.Describe(file, options)
		}
		if err != nil {
			found = append(found, scan.ProblemOf(file.Name, err))
		} else {
			workloads = append(workloads, w)
			for _, flag := range w.Flags {
				ctx.Say("%s: warning: %s", w.Source, flag.Message)
			}
		}
		for _, problem := range found {
			ctx.Say("%v", problem)
		}
		problems = append(problems, found...)
	}
	if err := errors.Join(ndjson.Write(ctx, workloads), ndjson.Write(ctx, problems)); err != nil {
		return err
	}
	return rules.Judge(len(workloads), len(problems), append(problems, nil)[0])
}
