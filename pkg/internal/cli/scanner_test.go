package cli_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/cli"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// readByWord reads a file that holds one word, which says what becomes of it.
func readByWord(in *scan.Input) error {
	in.Format = "word"
	switch string(in.Content.Head()) {
	case "run":
		in.Sink.Note("a note")
		in.Emit(&record.Run{})
		return nil
	case "sidecar":
		return scan.Companion("it is used")
	case "repeat":
		return scan.Repeat("it describes nothing new")
	case "broken":
		return errors.New("it is broken")
	}
	return scan.NotResult("it is other")
}

// A scanCall is what a command that scans gave.
type scanCall struct {
	stdout string
	stderr string
	code   int
}

// scanWords writes a file for each word, named by its position, and scans with the arguments.
// It checks that the scanner's two entries give the same.
func scanWords(t *testing.T, words []string, stdin string, args ...string) scanCall {
	t.Helper()
	t.Chdir(t.TempDir())
	for i, word := range words {
		fixture.Write(t, strconv.Itoa(i), word)
	}

	written := callScanner(stdin, args, func(s *cli.Scanner, ctx *cli.Context) error {
		return s.Run(ctx, readByWord, ctx)
	})
	handed := callScanner(stdin, args, func(s *cli.Scanner, ctx *cli.Context) error {
		return s.Records(ctx, ctx.Operands, readByWord, func(rec record.Record) error {
			line, encodeErr := record.Append(nil, rec)
			_, writeErr := ctx.Write(line)
			return errors.Join(encodeErr, writeErr)
		})
	})
	if written != handed {
		t.Errorf("Run gives %+v, and Records gives %+v", written, handed)
	}
	return written
}

func callScanner(stdin string, args []string, run func(*cli.Scanner, *cli.Context) error) scanCall {
	var scanner cli.Scanner
	command := cli.Command{
		Name:     "x",
		Operands: "[PATH...]",
		Flags:    scanner.Flags(),
		Run:      func(ctx *cli.Context) error { return run(&scanner, ctx) },
	}

	var stdout, stderr strings.Builder
	code := command.Main(args, cli.Streams{In: strings.NewReader(stdin), Out: &stdout, Err: &stderr})
	return scanCall{stdout: stdout.String(), stderr: stderr.String(), code: code}
}

func TestScanSumsUpOnlyIfFilesWerePassedOver(t *testing.T) {
	for words, want := range map[string]string{
		"run run sidecar":    "",
		"run sidecar repeat": "x: 1 record from 1 file; 2 companion files (sidecars, summaries)\n",
		"run other":          "x: 1 record from 1 file; 1 file without results, 1 (--verbose says why)\n",
		"run other other":    "x: 1 record from 1 file; 2 files without results, such as 1 (--verbose says why)\n",
	} {
		got := scanWords(t, strings.Fields(words), "", ".")
		if got.stderr != "x: a note\n"+want || got.code != 0 {
			t.Errorf("%s: got %+v, want the summary %q", words, got, want)
		}
	}
}

func TestVerboseScanAccountsForEveryFile(t *testing.T) {
	const want = `x: a note
x: 0: 1 record, word
x: 1: it is broken
x: 1: no records
x: 2: skipped: it is other
x: 1 record from 1 file; 1 file without results, 2
`
	if got := scanWords(t, []string{"run", "broken", "other"}, "", "-v", "."); got.stderr != want {
		t.Errorf("got\n%swant\n%s", got.stderr, want)
	}
}

func TestScanFailsOnUnusableInput(t *testing.T) {
	for _, test := range []struct{ words, args, want string }{
		{words: "", args: ".", want: "no files found"},
		{words: "other", args: ".", want: "0: no results: it is other"},
		{words: "other other", args: ".", want: "no results in 2 files"},
		{words: "broken", args: ".", want: "only 1 problem"},
		{words: "run broken", args: ". --strict", want: "--strict: 1 problem, the first at 1"},
		{words: "run", args: "0 missing", want: "missing: "},
		{words: "run", args: "--files-from missing", want: "missing: "},
		{words: "run", args: ". --path gpu", want: "keys in braces"},
	} {
		got := scanWords(t, strings.Fields(test.words), "", strings.Fields(test.args)...)
		if got.code != 2 || !strings.Contains(got.stderr, test.want) {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestFilesFromAddsToTheOperands(t *testing.T) {
	for _, list := range []string{"1\r\n2\n", "1\x002\x00"} {
		got := scanWords(t, []string{"run", "run", "run", "run"}, list, "0", "--files-from", "-")
		if strings.Count(got.stdout, `"kind":"run"`) != 3 || got.code != 0 {
			t.Errorf("%q: got %+v", list, got)
		}
	}
}

func TestScanSaysWhichFilesThePathDoesNotFit(t *testing.T) {
	got := scanWords(t, []string{"run", "run"}, "", ".", "--path", "{gpu}/{setup}")
	if !strings.Contains(got.stderr, "--path does not match 2 files, such as 0") {
		t.Errorf("got %+v", got)
	}
}
