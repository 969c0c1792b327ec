package cli

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/record"
)

// stderrOf returns what a function says.
func stderrOf(say func(*Context)) string {
	var stderr strings.Builder
	say(&Context{Streams: Streams{Err: &stderr}, program: "tool"})
	return stderr.String()
}

func TestProgressStaysOutOfLogs(t *testing.T) {
	if got := stderrOf(func(ctx *Context) { ctx.Progress("3 files") }); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAMessageErasesTheProgressOnce(t *testing.T) {
	got := stderrOf(func(ctx *Context) {
		ctx.progressShown = true
		ctx.Say("one")
		ctx.Say("two")
	})
	if want := "\r\x1b[Ktool: one\ntool: two\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWarnTellsEachFixOnce(t *testing.T) {
	got := stderrOf(func(ctx *Context) {
		ctx.Warn([]record.Flag{
			{Type: record.FlagMixed, Fix: "--also a", Message: "first"},
			{Type: record.FlagSkewed, Message: "has no fix"},
			{Type: record.FlagDuplicate, Message: "second"},
		})
		ctx.Warn([]record.Flag{
			{Type: record.FlagMixed, Fix: "--also a", Message: "the same fix"},
			{Type: record.FlagMixed, Fix: "--also b", Message: "third"},
		})
	})
	if want := "tool: mixed: first\ntool: duplicate: second\ntool: mixed: third\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWarnStopsAfterFive(t *testing.T) {
	got := stderrOf(func(ctx *Context) {
		for i := range 9 {
			ctx.Warn([]record.Flag{{Type: record.FlagMixed, Fix: fmt.Sprint(i)}})
		}
	})
	if lines := strings.Count(got, "\n"); lines != 5 {
		t.Errorf("said %d lines:\n%s", lines, got)
	}
}
