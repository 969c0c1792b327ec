package bxnixl

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/format/nixl"
	"bx/pkg/internal/input/source"
)

func checkCommand() *cli.Command {
	var asJSON bool
	return &cli.Command{
		Name:     "check",
		Summary:  "say whether each run was sound, and why not",
		Operands: "PATH...",
		About: "Prints PASS or FAIL for each run, with the reasons, and exits 1 if any run fails.\n\n" +
			"In a run that passes, every active rank has a finite measurement in every phase of the plan, " +
			"and reaches the end of the phase. No rank was killed unless the plan asked for it, " +
			"no log is missing or tells of a crash, and Slurm's job completed.",
		Examples: []string{
			"bx-nixl check results",
			`bx-nixl check results --json | jq -r 'select(.verdict == "fail").run'`,
		},
		Flags: []cli.Flag{cli.Bool(&asJSON, "json", "write each verdict as a line of JSON")},
		Run:   func(ctx *cli.Context) error { return runCheck(ctx, asJSON) },
	}
}

func runCheck(ctx *cli.Context, asJSON bool) error {
	operands, err := ctx.Inputs(ctx.Operands)
	if err != nil {
		return err
	}
	files := source.Walk(operands, ctx.In, source.DefaultLimits())

	var runs, failed int
	for verdict, err := range nixl.Verdicts(files) {
		if err != nil {
			return err
		}
		if err := writeVerdict(ctx, verdict, asJSON); err != nil {
			return err
		}

		runs++
		if verdict.Failed() {
			failed++
		}
	}

	if runs == 0 {
		return errors.New("no NIXL EP run folder found")
	}
	if failed > 0 {
		message := fmt.Sprintf("%d of %s failed", failed, phrase.Count(runs, "run"))
		return &cli.Verdict{Code: cli.ExitFailed, Message: message}
	}
	return nil
}

func writeVerdict(w io.Writer, verdict nixl.Verdict, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(w).Encode(verdict)
	}
	_, err := io.WriteString(w, verdict.Text())
	return err
}
