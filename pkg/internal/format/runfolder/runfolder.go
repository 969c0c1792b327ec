// Package runfolder lets any scan read the folder that bx-run keeps, and names its parts.
//
// The folder holds the records of every finished round. Beside them lie the outputs of the
// commands, from which the records were made. [Reader] takes the function that reads result
// files, and gives one that also passes on those records. [Companion] passes over the outputs,
// so that each run counts once.
package runfolder

import (
	"regexp"
	"strconv"
	"strings"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

const (
	// Rounds is the folder with a file of records for each finished round.
	Rounds = "rounds"
	// Outputs is the folder with all that the commands wrote.
	Outputs = "bx-run.outputs"
	// StateFile says what the rounds were made for.
	StateFile = "bx-run.state"
	// LockFile is locked while bx-run uses the folder.
	LockFile = "bx-run.lock"
)

// RoundName names a round, and the folder of its outputs.
func RoundName(round int) string {
	return "round-" + strconv.Itoa(round)
}

// RoundFile returns the name of the file with a round's records.
func RoundFile(round int) string {
	return RoundName(round) + ".ndjson"
}

var roundFile = regexp.MustCompile(`^round-\d+\.ndjson$`)

// IsRoundFile reports whether a name is one that [RoundFile] gives.
func IsRoundFile(name string) bool {
	return roundFile.MatchString(name)
}

// Reader returns a function that reads every file with read, and has it take the records of a round. A scan
// passes over bx's own records in a folder unless they are named, since they mostly repeat the results beside them.
func Reader(read scan.Func) scan.Func {
	return func(in *scan.Input) error {
		if IsRoundFile(in.File.PlainBase()) && in.File.Sibling("../"+StateFile) != nil {
			named := *in.File
			named.Named = true
			in.File = &named
		}
		return read(in)
	}
}

// Companion passes over bx-run's own files, and the outputs that it has kept.
// The outputs can still be read, by naming their folder or anything in it.
func Companion(file *source.File) error {
	switch {
	case file.Base() == StateFile || file.Base() == LockFile:
		return scan.Companion("it describes the rounds beside it")
	case !file.Named && strings.Contains("/"+file.Below, "/"+Outputs+"/"):
		return scan.Companion("it is the output of a command, whose runs bx-run has saved in " + Rounds)
	}
	return nil
}
