package command

import (
	"bytes"
	"flag"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"bx/pkg/command/bxcv"
	"bx/pkg/command/bxdiff"
	"bx/pkg/command/bxfit"
	"bx/pkg/command/bxgroup"
	"bx/pkg/command/bxnixl"
	"bx/pkg/command/bxrender"
	"bx/pkg/command/bxscan"
	"bx/pkg/command/bxsteps"
	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

var update = flag.Bool("update", false, "rewrite the expected output in the test scripts")

var commands = map[string]func([]string, io.Reader, io.Writer, io.Writer) int{
	"bx-scan": bxscan.Main, "bx-group": bxgroup.Main, "bx-cv": bxcv.Main, "bx-render": bxrender.Main,
	"bx-nixl": bxnixl.Main, "bx-fit": bxfit.Main, "bx-steps": bxsteps.Main, "bx-diff": bxdiff.Main,
}

func TestMain(m *testing.M) {
	mains := map[string]func(){}
	for name, main := range commands {
		mains[name] = func() { os.Exit(main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
	}
	testscript.Main(m, mains)
}

// TestScripts runs testdata/script, in which "sh CODE 'pipeline'" runs a
// pipeline under pipefail and checks its exact exit code.
func TestScripts(t *testing.T) {
	fixture.Tool(t, "bash")
	testscript.Run(t, testscript.Params{
		Dir: fixture.Root("testdata", "script"), UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", fixture.Root())
			env.Setenv("DEMO", fixture.Root("testdata", "demo"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"sh": func(ts *testscript.TestScript, _ bool, args []string) {
			code := 0
			if err := ts.Exec("bash", "-o", "pipefail", "-c", args[1]); err != nil {
				exit, ok := err.(*exec.ExitError)
				if !ok {
					ts.Fatalf("%v", err)
				}
				code = exit.ExitCode()
			}
			if strconv.Itoa(code) != args[0] {
				ts.Fatalf("exit code %d, want %s", code, args[0])
			}
		}},
	})
}

// call runs one command in this process.
func call(stdin string, args ...string) (stdout, stderr string, code int) {
	var out, messages bytes.Buffer
	code = commands[args[0]](args[1:], strings.NewReader(stdin), &out, &messages)
	return out.String(), messages.String(), code
}

// pipe runs commands, separated by "|" arguments, which must all succeed.
func pipe(t testing.TB, stdin string, args ...string) string {
	t.Helper()
	for len(args) > 0 {
		end := 0
		for end < len(args) && args[end] != "|" {
			end++
		}
		out, messages, code := call(stdin, args[:end]...)
		if code != 0 {
			t.Fatalf("%q exited %d: %s", args[:end], code, messages)
		}
		stdin, args = out, args[min(end+1, len(args)):]
	}
	return stdin
}

// only decodes the records of one type.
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

func number(t testing.TB, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func flagTypes(flags []record.Flag) string {
	var types []string
	for _, f := range flags {
		types = append(types, f.Type)
	}
	return strings.Join(types, " ")
}
