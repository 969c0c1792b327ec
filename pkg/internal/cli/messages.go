package cli

import (
	"fmt"
	"io"
	"slices"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

const (
	// eraseLine moves a terminal's cursor to the start of its line, and clears the line.
	eraseLine = "\r\x1b[K"
	// maxProgressWidth keeps a status on one line of an 80-column terminal, since only one line can be erased.
	maxProgressWidth = 78
	// maxWarnings bounds what Warn says; the records hold the rest.
	maxWarnings = 5
)

// Say writes one line on stderr, after the program's name.
func (c *Context) Say(format string, args ...any) {
	c.Progress("")
	message := phrase.OneLine(fmt.Sprintf(format, args...))
	c.writeStderr(c.program + ": " + message + "\n")
}

// Progress shows a status line until the next message, if stderr is a terminal. "" clears it.
func (c *Context) Progress(status string) {
	if c.progressShown {
		c.writeStderr(eraseLine)
	}

	c.progressShown = status != "" && isTerminal(c.Err)
	if c.progressShown {
		line := phrase.OneLine(c.program + ": " + status)
		c.writeStderr(phrase.Shorten(line, maxProgressWidth))
	}
}

func (c *Context) writeStderr(text string) {
	// There is nowhere left to report a failure to write to stderr.
	_, _ = io.WriteString(c.Err, text)
}

// A warning is what the flags that Warn tells only once have in common.
type warning struct{ flagType, fix string }

// Warn tells the flags that make a grouping doubtful, for those who do not end their pipe in a report.
// These are the flags that recommend a fix, each fix once, and the first duplicate.
func (c *Context) Warn(flags []record.Flag) {
	for _, flag := range flags {
		if len(c.warned) == maxWarnings {
			return
		}

		worthTelling := flag.Fix != "" || flag.Type == record.FlagDuplicate
		topic := warning{flagType: flag.Type, fix: flag.Fix}
		if !worthTelling || slices.Contains(c.warned, topic) {
			continue
		}

		c.warned = append(c.warned, topic)
		c.Say("%s: %s", flag.Type, flag.Message)
	}
}
