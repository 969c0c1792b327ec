package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// An ending is what a call of a command leaves behind.
type ending struct {
	code           int
	stdout, stderr string
}

func callMain(c *Command, stdin string, args ...string) ending {
	var stdout, stderr strings.Builder
	code := c.Main(args, Streams{In: strings.NewReader(stdin), Out: &stdout, Err: &stderr})
	return ending{code: code, stdout: stdout.String(), stderr: stderr.String()}
}

func (got ending) mustBe(t *testing.T, want ending) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v\nwant %#v", got, want)
	}
}

// toolThat returns a command that has no flags of its own.
func toolThat(run func(*Context) error) *Command { return &Command{Name: "tool", Run: run} }

// writeAndReturn returns a command that writes "new", and ends with the error.
func writeAndReturn(result error) *Command {
	return toolThat(func(ctx *Context) error {
		if _, err := io.WriteString(ctx, "new"); err != nil {
			return err
		}
		return result
	})
}

func TestTheErrorDecidesTheExitCode(t *testing.T) {
	tests := []struct {
		err  error
		want ending
	}{
		{err: nil, want: ending{code: 0, stdout: "new"}},
		{err: &Verdict{Code: ExitFailed, Message: "no"}, want: ending{code: 1, stdout: "new", stderr: "tool: no\n"}},
		{err: errors.New("two\nlines"), want: ending{code: 2, stdout: "new", stderr: "tool: two lines\n"}},
		{
			err:  &Verdict{Code: ExitInconclusive, Message: "unsure"},
			want: ending{code: 3, stdout: "new", stderr: "tool: unsure\n"},
		},
	}
	for _, test := range tests {
		callMain(writeAndReturn(test.err), "").mustBe(t, test.want)
	}
}

func TestTheOutputFileIsReplacedOnlyByWholeOutput(t *testing.T) {
	tests := map[string]struct {
		command *Command
		want    string
	}{
		"success":      {command: writeAndReturn(nil), want: "new"},
		"failed check": {command: writeAndReturn(&Verdict{Code: ExitFailed}), want: "new"},
		"error":        {command: writeAndReturn(errors.New("broken")), want: "old"},
		"no output":    {command: toolThat(func(*Context) error { return nil }), want: ""},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := fixture.Write(t, filepath.Join(dir, "out"), "old")

			if got := callMain(test.command, "", "-o", path); got.stdout != "" {
				t.Errorf("wrote %q to stdout", got.stdout)
			}
			if got := fixture.Read(t, path); got != test.want {
				t.Errorf("the file holds %q, want %q", got, test.want)
			}
			if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
				t.Errorf("the folder holds %v, %v; want only the output", files, err)
			}
		})
	}
}

func TestADashAsOutputIsStdout(t *testing.T) {
	callMain(writeAndReturn(nil), "", "-o", "-").mustBe(t, ending{stdout: "new"})
}

func TestAnUnwritableOutputIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "out")
	silent := toolThat(func(*Context) error { return nil })

	for _, command := range []*Command{writeAndReturn(nil), silent} {
		got := callMain(command, "", "-o", path)
		if got.code != ExitUnusable || !strings.HasPrefix(got.stderr, "tool: cannot write "+path+": ") {
			t.Errorf("got %#v", got)
		}
	}
}

func TestAFailedWriteToStdoutIsAnError(t *testing.T) {
	closed, err := os.Create(filepath.Join(t.TempDir(), "closed"))
	if err != nil {
		t.Fatal(err)
	}
	if err := closed.Close(); err != nil {
		t.Fatal(err)
	}

	var stderr strings.Builder
	code := writeAndReturn(nil).Main(nil, Streams{Out: closed, Err: &stderr})
	if code != ExitUnusable || !strings.HasPrefix(stderr.String(), "tool: cannot write the output: ") {
		t.Errorf("exit %d: %s", code, stderr.String())
	}
}

// A sampleTool is a command with a subcommand and a few flags. It notes what it was given.
type sampleTool struct {
	ran      string
	operands []string
	jobs     int
	title    string
	quiet    bool
	depth    int
}

func (s *sampleTool) command() *Command {
	run := func(ctx *Context) error {
		s.ran = ctx.command
		s.operands = ctx.Operands
		if slices.Contains(ctx.Operands, "chek") {
			return errors.New("chek: no such file")
		}
		return nil
	}

	check := &Command{
		Name:     "check",
		Summary:  "check things",
		Operands: "PATH...",
		About:    "It checks.",
		Examples: []string{"my-tool check ."},
		Flags:    []Flag{Int(&s.depth, "depth", "go `N` deep", 1, 9)},
		Run:      run,
	}
	return &Command{
		Name:     "my-tool",
		Summary:  "do things",
		Operands: "[FILE...]",
		About:    "First paragraph.\n\n.Second, with a \\ and it's done.",
		Examples: []string{"my-tool -j8 a"},
		Flags: []Flag{
			Int(&s.jobs, "jobs,j", "run `N` at once", 1, 16),
			String(&s.title, "title", "use `TEXT` as the user's title"),
			Bool(&s.quiet, "quiet", "say less"),
		},
		Run: run,
		Sub: []*Command{check},
	}
}
