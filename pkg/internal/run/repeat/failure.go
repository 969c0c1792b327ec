package repeat

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/run/runner"
)

const (
	// tailBytes is how much of the end of stderr is searched for its last lines.
	tailBytes = 16 << 10
	// A reason quotes at most maxQuotedLines lines, with maxQuotedLength characters in all.
	maxQuotedLines  = 3
	maxQuotedLength = 400
	// minSecretLength is the length below which a credential's text is too likely to stand in a message by chance.
	minSecretLength = 4
)

// explain adds the end of a command's stderr to the words for its failure, and removes credentials from both.
func (x *execution) explain(failure string, stderr *os.File) string {
	failure = x.withoutSecrets(failure)

	// The text is shortened last, since a cut could part a credential from the name that gives it away.
	tail := x.withoutSecrets(ansi.Strip(tailOf(stderr)))
	lines := strings.FieldsFunc(tail, func(r rune) bool { return r == '\n' || r == '\r' })
	lines = slices.DeleteFunc(lists.Map(lines, strings.TrimSpace), func(line string) bool { return line == "" })
	if len(lines) == 0 {
		return failure
	}

	last := lines[max(0, len(lines)-maxQuotedLines):]
	quoted := phrase.OneLine(strings.Join(last, " / "))
	return failure + "; its stderr ends: " + phrase.Shorten(quoted, maxQuotedLength)
}

// shellComplaints are the words in which dash, bash and busybox say that they could not run a command.
var shellComplaints = []string{
	"not found", "No such file", "Permission denied", "can't cd", "cannot open", "cannot create",
}

// partialFailure returns an error if the shell could not run part of a script that exited with 0, as
// in `typo | gzip` or `cd typo; make`. Such a run does other work than it should, and most often less.
func (x *execution) partialFailure(script string, stderr *os.File) error {
	// A script with an alternative may expect a part to fail.
	if script == "" || strings.Contains(script, "||") {
		return nil
	}

	for line := range strings.Lines(tailOf(stderr)) {
		message, isFromShell := strings.CutPrefix(line, runner.ShellName+": ")
		complains := func(words string) bool { return strings.Contains(message, words) }
		if isFromShell && slices.ContainsFunc(shellComplaints, complains) {
			quoted := phrase.OneLine(x.withoutSecrets(strings.TrimSpace(line)))
			return errors.New("part of the command could not be run: " + phrase.Shorten(quoted, maxQuotedLength))
		}
	}
	return nil
}

// tailOf returns the end of a file, or "" if that cannot be read. A failure is then told without it.
func tailOf(file *os.File) string {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return ""
	}
	start := max(0, info.Size()-tailBytes)
	data, err := io.ReadAll(io.NewSectionReader(file, start, tailBytes))
	if err != nil {
		return ""
	}

	text := strings.ToValidUTF8(string(data), "?")
	if start > 0 {
		// The first line is only part of one.
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}

// withoutSecrets removes credentials from what a command has said. It may
// repeat one from its own line, without the option that showed it to be one.
func (x *execution) withoutSecrets(text string) string {
	text = secret.Scrub(text)
	for _, word := range slices.Concat(secretsIn(x.command.line), secretsIn(x.Prepare)) {
		text = strings.ReplaceAll(text, word, "REDACTED")
	}
	return text
}

// secretsIn returns the words of a line that scrubbing it takes away.
func secretsIn(line string) []string {
	scrubbed := secret.Scrub(line)
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n'\"=:@&;,/", r) })
	return lists.Filter(words, func(word string) bool {
		return len(word) >= minSecretLength && !strings.Contains(scrubbed, word)
	})
}
