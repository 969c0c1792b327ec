package powersched

import (
	"errors"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// LogFormat returns how bx-scan recognises and reads powersched's logs.
func LogFormat(choice ScopeChoice) scan.Format {
	read := func(in *scan.Input) error {
		if isFailedOutput(in.File) {
			return errors.New("this is the output of a command that failed in a sweep; run the sweep again")
		}
		return Read(in, choice.scope())
	}

	return scan.Format{
		Name:  "powersched",
		About: "powersched's evaluation logs, in every generation",
		Text: &scan.Text{
			Match:    func(head scan.Head) bool { return IsLog(head.Bytes) },
			Read:     read,
			Anywhere: true,
			Claims:   isFailedOutput,
		},
		Companion: sweepCompanion,
	}
}

// A ScopeChoice is what the user says that the savings cover. With neither field set, each log decides.
type ScopeChoice struct {
	Cumulative bool
	PerEpisode bool
}

// Check refuses a choice that contradicts itself.
func (c ScopeChoice) Check() error {
	if c.Cumulative && c.PerEpisode {
		return errors.New("give --cumulative or --per-episode, not both")
	}
	return nil
}

func (c ScopeChoice) scope() Scope {
	switch {
	case c.Cumulative:
		return Cumulative
	case c.PerEpisode:
		return PerEpisode
	}
	return Detect
}

// sweptValueAtEnd matches the end of a name such as lambda_800, which bx-fit sweep gives to its files.
var sweptValueAtEnd = parse.NewPattern(`_-?[\d.]+$`)

// isSweepOutput reports whether a name is one of bx-fit sweep's, with the given extension.
func isSweepOutput(name, extension string) bool {
	stem, found := strings.CutSuffix(name, extension)
	return found && sweptValueAtEnd().MatchString(stem)
}

// isFailedOutput finds what a sweep kept of a failed command. Naming such a file reads it anyway.
func isFailedOutput(file *source.File) bool {
	return !file.Named && isSweepOutput(file.Base(), ".failed")
}

// sweepCompanion finds the files that a sweep leaves beside its logs.
func sweepCompanion(file *source.File) error {
	if file.Named {
		return nil
	}

	name := file.PlainBase()
	if name == "command.sha256" || isSweepOutput(name, ".stderr") {
		return scan.Companion("it describes the sweep beside it")
	}

	isSummary := name == "summary.json" || name == "summary.csv" || name == "eval_poisson.csv"
	if isSummary && (holdsSweepLogs(file.List(".")) || holdsSweepLogs(file.List("logs"))) {
		return scan.Repeat("it repeats the sweep's logs")
	}
	return nil
}

// sweepLogName matches names such as lambda_800.log and sampling_scale_0p5.log.
var sweepLogName = parse.NewPattern(`^(?:lambda_.*|(?:.*_)?scale_\d[\d.p]*)\.log$`)

func holdsSweepLogs(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return sweepLogName().MatchString(source.Uncompressed(name))
	})
}
