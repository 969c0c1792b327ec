package cli

import (
	"slices"
	"strings"
	"testing"
)

const sampleHelp = `my-tool: do things

Usage: my-tool [flags] [FILE...]

First paragraph.

.Second, with a \ and it's done.

Subcommands, each with a --help of its own:
  check                   check things

Flags:
  -j, --jobs N            run N at once
  --title TEXT            use TEXT as the user's title
  --quiet                 say less
  -o, --output FILE       write to FILE, which is replaced only if all goes well
  --completion SHELL      print the completion script for SHELL: bash, zsh or fish
  --man                   print the manual page
  --version               print the version
  -h, --help              print this help

Examples:
  my-tool -j8 a
`

func TestHelpIsGivenWhateverElseIsWrong(t *testing.T) {
	for _, args := range []string{"--help", "-h", "a --bogus --help"} {
		callMain(new(sampleTool).command(), "", strings.Fields(args)...).mustBe(t, ending{stdout: sampleHelp})
	}
}

func TestLongEntriesAreWrapped(t *testing.T) {
	// Twelve words take 59 columns, and a thirteenth would not fit in the 62 that there are.
	indent := strings.Repeat(" ", 26)
	want := "  --a-very-long-name VALUE\n" + indent + strings.Repeat("word ", 11) + "word\n" + indent + "word\n"

	if got := helpEntry("--a-very-long-name VALUE", strings.Repeat("word ", 13)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// checkPrintsLines checks that a command prints each of the lines, whole.
func checkPrintsLines(t *testing.T, c *Command, flag string, want ...string) {
	t.Helper()
	got := callMain(c, "", flag)
	if got.code != 0 {
		t.Fatalf("%s exited %d: %s", flag, got.code, got.stderr)
	}

	lines := strings.Split(got.stdout, "\n")
	for _, line := range want {
		if !slices.Contains(lines, line) {
			t.Errorf("%s lacks the line %q:\n%s", flag, line, got.stdout)
		}
	}
}

func TestTheManualEscapesTextAndCoversSubcommands(t *testing.T) {
	checkPrintsLines(t, new(sampleTool).command(), "--man",
		`\&.Second, with a \e and it\(aqs done.`,
		`\fB\&\-j, \-\-jobs N\fR`,
		`.SH "CHECK"`,
		`\&my\-tool check [flags] PATH...`,
		`\fB\&\-\-depth N\fR`,
		`\&my\-tool check .`,
	)
}

func TestCompletionsCoverSubcommands(t *testing.T) {
	const checkCase = "    check) flags='--depth --output --help' ;;"
	checkPrintsLines(t, new(sampleTool).command(), "--completion=bash",
		checkCase, "complete -o default -F _my_tool my-tool")
	checkPrintsLines(t, new(sampleTool).command(), "--completion=zsh", checkCase, "#compdef my-tool")

	const withoutCheck = "complete -c my-tool -n 'not __fish_seen_subcommand_from check' "
	checkPrintsLines(t, new(sampleTool).command(), "--completion=fish",
		"complete -c my-tool -n __fish_use_subcommand -a 'check'",
		withoutCheck+"-l jobs -s j -r -d 'run N at once'",
		withoutCheck+`-l title -r -d 'use TEXT as the user\'s title'`,
		withoutCheck+"-l quiet -d 'say less'",
		"complete -c my-tool -n '__fish_seen_subcommand_from check' -l depth -r -d 'go N deep'",
	)
}

func TestFirstOperandsAreDeclaredAndNotReadFromTheUsage(t *testing.T) {
	c := &Command{Name: "tool", Operands: "OLD|NEW", FirstOperands: []string{"md", "csv"}}
	checkPrintsLines(t, c, "--completion=fish", "complete -c tool -n __fish_use_subcommand -a 'md csv'")
}

func TestAnUnknownShellIsRefused(t *testing.T) {
	got := callMain(toolThat(nil), "", "--completion", "powershell")
	got.mustBe(t, ending{code: 2, stderr: "tool: unknown shell \"powershell\"; known: bash, fish and zsh\n"})
}

func TestTheVersionIsThatOfTheRelease(t *testing.T) {
	checkPrintsLines(t, toolThat(nil), "--version", "tool devel")

	version = "v1.2.3"
	t.Cleanup(func() { version = "" })
	checkPrintsLines(t, toolThat(nil), "--version", "tool v1.2.3")
}
