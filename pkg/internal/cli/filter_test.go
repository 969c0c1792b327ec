package cli

import (
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

const (
	goodRunLine   = `{"kind":"run","metrics":{"time":1}}` + "\n"
	failedRunLine = `{"kind":"run","status":"failed"}` + "\n"
	statLine      = `{"kind":"stat", "unknown":true}` + "\n"
	problemLine   = `{"kind":"problem","source":"a.json","line":3,"message":"cut short"}` + "\n"
)

func takeRuns(item ndjson.Item) bool {
	_, isRun := item.Record.(*record.Run)
	return isRun
}

// filterTool returns a command that takes the runs in its input, and then calls finish.
func filterTool(filter *Filter, finish func(*Context) error) *Command {
	command := toolThat(func(ctx *Context) error {
		if err := filter.Read(ctx, ctx.Operands, takeRuns); err != nil {
			return err
		}
		return finish(ctx)
	})
	command.Flags = filter.Flags()
	return command
}

func passingTool(filter *Filter) *Command {
	return filterTool(filter, func(ctx *Context) error { return filter.PassOn(ctx) })
}

func TestAFilterPassesOnWhatItDoesNotTake(t *testing.T) {
	var filter Filter
	got := callMain(passingTool(&filter), goodRunLine+statLine+failedRunLine+problemLine+problemLine)

	got.mustBe(t, ending{stdout: statLine + problemLine + problemLine})
	if filter.Failed != 1 || filter.Problems != 2 {
		t.Errorf("counted %d failed runs and %d problems, want 1 and 2", filter.Failed, filter.Problems)
	}
}

func TestTheRulesJudgeTheInput(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "my results/empty", "")

	const empty = "no usable record in the input; --allow-empty accepts that"
	tests := []struct {
		stdin   string
		args    []string
		refusal string
	}{
		{stdin: "", refusal: empty},
		{stdin: "", args: []string{"--allow-empty"}},
		{stdin: goodRunLine, args: []string{"--strict"}},
		{stdin: problemLine, refusal: "no usable record in the input, only 1 problem, the first at a.json:3"},
		{
			stdin:   goodRunLine + problemLine,
			args:    []string{"--strict"},
			refusal: "--strict: 1 problem, the first at a.json:3",
		},
		{args: []string{"my results/empty"}, refusal: "my results/empty: " + empty},
		{
			args:    []string{"my results"},
			refusal: "my results: my results/empty: no results: it is empty",
		},
	}
	for _, test := range tests {
		var want ending
		if test.refusal != "" {
			want = ending{code: 2, stderr: "tool: " + test.refusal + "\n"}
		}
		callMain(passingTool(&Filter{}), test.stdin, test.args...).mustBe(t, want)
	}
}

func TestEachReadIsJudgedAlone(t *testing.T) {
	var filter Filter
	readAgain := func(ctx *Context) error { return filter.Read(ctx, nil, takeRuns) }

	got := callMain(filterTool(&filter, readAgain), goodRunLine)
	got.mustBe(t, ending{code: 2, stderr: "tool: no usable record in the input; --allow-empty accepts that\n"})
}

func callGate(stdin string, offenders, undecided []string) ending {
	var filter Filter
	conclude := func(ctx *Context) error { return filter.Conclude(ctx, offenders, undecided, "too slow") }
	return callMain(filterTool(&filter, conclude), stdin)
}

func TestAGatePassesOnlyOnEvidence(t *testing.T) {
	slow, open := []string{"a is slow"}, []string{"b is open"}

	callGate(goodRunLine, nil, nil).mustBe(t, ending{stderr: "tool: gate passed\n"})
	callGate(goodRunLine, nil, open).mustBe(t, ending{code: 3, stderr: "tool: b is open\ntool: gate inconclusive\n"})
	callGate(goodRunLine, slow, open).mustBe(t, ending{
		code:   1,
		stderr: "tool: a is slow\ntool: b is open\ntool: gate failed: too slow\n",
	})
	callGate(goodRunLine+problemLine, nil, nil).mustBe(t, ending{
		code:   3,
		stderr: "tool: 1 result could not be read, the first at a.json:3\ntool: gate inconclusive\n",
	})
}

func TestAGateCountsTheReasonsThatItLeavesOut(t *testing.T) {
	got := callGate(goodRunLine, slices.Repeat([]string{"slow"}, 32), nil)

	want := strings.Repeat("tool: slow\n", 30) + "tool: … and 2 more\ntool: gate failed: too slow\n"
	got.mustBe(t, ending{code: 1, stderr: want})
}
