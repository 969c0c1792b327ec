package cli

import (
	"os"

	"golang.org/x/term"

	"bx/pkg/internal/base/atomicfile"
)

// A Context is one call of a command. Writing to it writes the command's output.
type Context struct {
	Streams
	// Operands are the arguments that are not flags.
	Operands []string
	// IsSet reports whether the user gave a flag.
	IsSet func(flag string) bool

	// program starts every message, as in "bx-fit". command includes any subcommand, as in "bx-fit sweep".
	program, command string

	// outputName is the value of --output. The file is created at the first write.
	outputName string
	outputFile *atomicfile.File
	guard      *overwriteGuard

	// progressShown says that the last line of stderr is a status, which the next message must erase.
	progressShown bool
	// warned lists what Warn has told already.
	warned []warning
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
