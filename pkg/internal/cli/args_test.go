package cli

import (
	"reflect"
	"strings"
	"testing"
)

func TestFlagsStandAnywhere(t *testing.T) {
	tests := map[string]sampleTool{
		"a --jobs 3 b --quiet": {ran: "my-tool", operands: []string{"a", "b"}, jobs: 3, quiet: true},
		"--quiet a --jobs=3":   {ran: "my-tool", operands: []string{"a"}, jobs: 3, quiet: true},
		"- -j12":               {ran: "my-tool", operands: []string{"-"}, jobs: 12},
		"a -- --jobs -h":       {ran: "my-tool", operands: []string{"a", "--jobs", "-h"}},
		"--title --help a":     {ran: "my-tool", operands: []string{"a"}, title: "--help"},
		"--title -- a":         {ran: "my-tool", operands: []string{"a"}, title: "--"},
		"help":                 {ran: "my-tool", operands: []string{"help"}},

		// Only the first operand can name a subcommand.
		"check a --depth 2": {ran: "my-tool check", operands: []string{"a"}, depth: 2},
		"--depth 2 check a": {ran: "my-tool check", operands: []string{"a"}, depth: 2},
		"-o - check a":      {ran: "my-tool check", operands: []string{"a"}},
		"--title check a":   {ran: "my-tool", operands: []string{"a"}, title: "check"},
		"a check":           {ran: "my-tool", operands: []string{"a", "check"}},
		"-- check":          {ran: "my-tool", operands: []string{"check"}},
	}
	for args, want := range tests {
		t.Run(args, func(t *testing.T) {
			var got sampleTool
			callMain(got.command(), "", strings.Fields(args)...).mustBe(t, ending{})
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestUsageErrorsNameTheFirstFault(t *testing.T) {
	const badJobs = `invalid value "17" for --jobs: want a whole number from 1 to 16`
	tests := map[string]string{
		"--titel x":          "unknown flag --titel (did you mean --title?)",
		"--depth 2":          "unknown flag --depth",
		"a --title":          "--title needs a value",
		"-o":                 "-o needs a value",
		"--jobs 17":          badJobs,
		"--jobs 2 --jobs=17": badJobs,
		"--jobs 17 --bogus":  badJobs,
		"--bogus --jobs 17":  "unknown flag --bogus",
		"--quiet ---x":       "bad flag syntax: ---x",
	}
	for args, message := range tests {
		t.Run(args, func(t *testing.T) {
			got := callMain(new(sampleTool).command(), "", strings.Fields(args)...)
			got.mustBe(t, ending{code: 2, stderr: "my-tool: " + message + "; see `my-tool --help`\n"})
		})
	}
}

func TestAUsageErrorPointsToTheSubcommandsHelp(t *testing.T) {
	got := callMain(new(sampleTool).command(), "", "check", "--depth")
	got.mustBe(t, ending{code: 2, stderr: "my-tool: --depth needs a value; see `my-tool check --help`\n"})
}

func TestAMisspeltSubcommandIsSuggested(t *testing.T) {
	got := callMain(new(sampleTool).command(), "", "chek")
	got.mustBe(t, ending{code: 2, stderr: "my-tool: chek: no such file (did you mean check?)\n"})
}
