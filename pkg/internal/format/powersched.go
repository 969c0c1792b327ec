package format

import (
	"regexp"
	"slices"
	"strings"

	"bx/pkg/internal/format/powersched"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

var powerschedLog = Format{
	Name:     "powersched",
	About:    "powersched's evaluation logs, in every generation",
	isStream: func(_ *input, head []byte) bool { return !isJSON(head) && powersched.IsLog(head) },
	readStream: func(in *input) error {
		if failedOutput.MatchString(in.File.Base()) && !in.File.Named {
			return &record.Problem{Source: in.File.Name, Message: "this is the output of a command that failed in a sweep; run the sweep again"}
		}
		in.Format = "powersched"
		scope := powersched.Detect
		if in.Cumulative {
			scope = powersched.Cumulative
		} else if in.PerEpisode {
			scope = powersched.PerEpisode
		}
		return powersched.Read(in.Input, scope, in.Options.All)
	},
	isLog: true,
	claims: func(file *source.File) bool {
		return !file.Named && strings.HasSuffix(file.Base(), ".failed") && failedOutput.MatchString(file.Base())
	},
	companion: sweepCompanion,
}

// These are the files that bx-fit sweep leaves beside its logs.
var (
	failedOutput = regexp.MustCompile(`_-?[\d.]+\.failed$`)
	errorOutput  = regexp.MustCompile(`_-?[\d.]+\.stderr$`)
)

func sweepCompanion(file *source.File) string {
	switch name := file.PlainBase(); {
	case file.Named:
	case name == "command.sha256" || strings.HasSuffix(name, ".stderr") && errorOutput.MatchString(name):
		return "it describes the sweep beside it"
	case name == "summary.json" || name == "summary.csv" || name == "eval_poisson.csv":
		isLog := func(name string) bool {
			return strings.HasPrefix(name, "lambda_") && strings.HasSuffix(source.Uncompressed(name), ".log")
		}
		if slices.ContainsFunc(file.List("."), isLog) || slices.ContainsFunc(file.List("logs"), isLog) {
			return "it repeats the sweep's logs"
		}
	}
	return ""
}
