package bxnixl

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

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
		About: `A run passes if every active rank of every phase of its plan has a finite measurement and an end, only planned kills happened, ` +
			`no log is missing or holds fatal text, and Slurm's job completed. Exits 1 if any run fails.`,
		Examples: []string{"bx-nixl check results", `bx-nixl check results --json | jq -r 'select(.verdict == "fail").run'`},
		Flags:    []cli.Flag{cli.Bool(&asJSON, "json", "write each verdict as a line of JSON")},
		Run:      func(ctx *cli.Context) error { return check(ctx, asJSON) },
	}
}

func check(ctx *cli.Context, asJSON bool) error {
	operands, err := ctx.Inputs(ctx.Operands)
	if err != nil {
		return err
	}
	seen, failed := map[string]bool{}, 0
	for file, err := range source.Unpacked(source.Walk(operands, ctx.In, source.DefaultLimits())) {
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
		verdict, ok := nixl.Check(file)
		if !ok || seen[verdict.Run] {
			continue
		}
		if seen[verdict.Run] = true; len(verdict.Reasons) > 0 {
			failed++
		}
		if err := writeVerdict(ctx, verdict, asJSON); err != nil {
			return err
		}
	}
	switch {
	case len(seen) == 0:
		return errors.New("no NIXL EP run folder found")
	case failed > 0:
		return &cli.Verdict{Code: cli.ExitFailed, Message: fmt.Sprintf("%d of %s failed", failed, phrase.Count(len(seen), "run"))}
	}
	return nil
}

func writeVerdict(w io.Writer, verdict nixl.Verdict, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(w).Encode(verdict)
	}
	text := strings.ToUpper(verdict.Verdict) + "  " + phrase.OneLine(verdict.Run) + "\n"
	for _, reason := range verdict.Reasons {
		text += "      " + phrase.OneLine(reason.Error()) + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}
