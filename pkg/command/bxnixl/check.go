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
		About: "A run passes if every active rank of every phase of its plan has a finite measurement and an end, " +
			"only planned kills happened, no log is missing or holds fatal text, and Slurm's job completed. " +
			"Exits 1 if any run fails.",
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
