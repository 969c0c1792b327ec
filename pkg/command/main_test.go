package command

import (
	"bytes"
	"errors"
	"flag"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"bx/pkg/command/bxcv"
	"bx/pkg/command/bxdiff"
	"bx/pkg/command/bxfit"
	"bx/pkg/command/bxgroup"
	"bx/pkg/command/bxhistory"
	"bx/pkg/command/bxnixl"
	"bx/pkg/command/bxrender"
	"bx/pkg/command/bxrun"
	"bx/pkg/command/bxscan"
	"bx/pkg/command/bxsteps"
	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

var update = flag.Bool("update", false, "rewrite the expected output in the test scripts")

// commands holds the Main function of each command.
var commands = map[string]func(args []string, stdin io.Reader, stdout, stderr io.Writer) int{
	"bx-cv":      bxcv.Main,
	"bx-diff":    bxdiff.Main,
	"bx-fit":     bxfit.Main,
	"bx-group":   bxgroup.Main,
	"bx-nixl":    bxnixl.Main,
	"bx-render":  bxrender.Main,
	"bx-scan":    bxscan.Main,
	"bx-run":     bxrun.Main,
	"bx-history": bxhistory.Main,
	"bx-steps":   bxsteps.Main,
}

// TestMain puts the commands on the PATH, as copies of the test binary, so that shells and make can run them.
func TestMain(m *testing.M) {
	mains := map[string]func(){}
	for name, main := range commands {
		mains[name] = func() { os.Exit(main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
	}
	testscript.Main(m, mains)
}

// TestScripts runs testdata/script. In those, $ROOT is the repository, and $DEMO the folder of sample results.
func TestScripts(t *testing.T) {
	fixture.Tool(t, "bash")
	testscript.Run(t, testscript.Params{
		Dir:                 fixture.Root("testdata", "script"),
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", fixture.Root())
			env.Setenv("DEMO", fixture.Root("testdata", "demo"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"sh": scriptShell},
	})
}

// scriptShell is the scripts' command "sh CODE 'pipeline'". It runs the pipeline under pipefail, and checks its exact
// exit code, where testscript's own exec tells only success from failure.
func scriptShell(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: sh CODE 'pipeline'")
	}
	want, pipeline := args[0], args[1]

	code := 0
	err := ts.Exec("bash", "-o", "pipefail", "-c", pipeline)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}

	if strconv.Itoa(code) != want {
		ts.Fatalf("exit code %d, want %s", code, want)
	}
}

// call runs one command in this process. The first argument is its name.
func call(stdin string, args ...string) (stdout, stderr string, code int) {
	var out, messages bytes.Buffer
	main := commands[args[0]]
	code = main(args[1:], strings.NewReader(stdin), &out, &messages)
	return out.String(), messages.String(), code
}

// pipe runs commands, separated by "|" arguments, which must all succeed. It returns the output of the last.
func pipe(t testing.TB, stdin string, args ...string) string {
	t.Helper()
	if bar := slices.Index(args, "|"); bar >= 0 {
		first := pipe(t, stdin, args[:bar]...)
		return pipe(t, first, args[bar+1:]...)
	}

	out, messages, code := call(stdin, args...)
	if code != 0 {
		t.Fatalf("%q exited %d: %s", args, code, messages)
	}
	return out
}

// only decodes a command's output, and returns the records of one type.
func only[R record.Record](t testing.TB, ndjson string) (records []R) {
	t.Helper()
	for line := range strings.Lines(ndjson) {
		rec, err := record.Decode([]byte(line))
		if err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		if wanted, ok := rec.(R); ok {
			records = append(records, wanted)
		}
	}
	return records
}

// number parses a number or a percentage.
func number(t testing.TB, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// flagTypes returns the types of the flags, with spaces between them.
func flagTypes(flags []record.Flag) string {
	types := lists.Map(flags, func(f record.Flag) string { return f.Type })
	return strings.Join(types, " ")
}
