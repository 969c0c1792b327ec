package command

import (
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// subcommands lists the subcommands of the commands that have any.
var subcommands = map[string][]string{
	"bx-fit":  {"sweep", "workload"},
	"bx-nixl": {"check", "plan", "launch"},
}

// everyCommand returns the names of the commands and their subcommands, such as "bx-fit" and "bx-fit sweep".
func everyCommand() []string {
	var names []string
	for _, program := range slices.Sorted(maps.Keys(commands)) {
		names = append(names, program)
		for _, sub := range subcommands[program] {
			names = append(names, program+" "+sub)
		}
	}
	return names
}

// outputOf runs a command line that has no quotes, and must succeed.
func outputOf(t *testing.T, commandLine string) string {
	t.Helper()
	return pipe(t, "", strings.Fields(commandLine)...)
}

func TestHelpEndsInExamples(t *testing.T) {
	for _, name := range everyCommand() {
		used := regexp.MustCompile(`\s` + name + `\s`)

		for _, flags := range []string{"--help", "-h", "operand --help"} {
			help := outputOf(t, name+" "+flags)
			_, examples, _ := strings.Cut(help, "\nExamples:\n")
			if !strings.HasPrefix(help, name+": ") || !used.MatchString(examples) {
				t.Errorf("%s %s printed %q", name, flags, help)
			}
		}
	}
}

func TestAMisspeltFlagGetsASuggestion(t *testing.T) {
	for _, name := range everyCommand() {
		out, messages, code := call("", strings.Fields(name+" --hepl")...)

		program, _, _ := strings.Cut(name, " ")
		want := fmt.Sprintf("%s: unknown flag --hepl (did you mean --help?); see `%s --help`\n", program, name)
		if code != 2 || out != "" || messages != want {
			t.Errorf("%s --hepl exited %d: %s%s", name, code, out, messages)
		}
	}
}

func TestTheVersionNamesTheCommand(t *testing.T) {
	for name := range commands {
		words := strings.Fields(outputOf(t, name+" --version"))
		if len(words) != 2 || words[0] != name {
			t.Errorf("the version of %s is %q", name, words)
		}
	}
}

// A listing is a text that lists a command's flags.
type listing struct {
	// flag asks for the text.
	flag string
	// entries matches the parts of the text that declare flags, and not those that only mention them.
	// Its group is the flags' names.
	entries *regexp.Regexp
}

var (
	helpListing = listing{flag: "--help", entries: regexp.MustCompile(`(?m)^  ((?:-[\w-]+, )*-[\w-]+)`)}

	otherListings = []listing{
		{flag: "--man", entries: regexp.MustCompile(`(?m)^\.TP\n\\fB\\&(.*)\\fR$`)},
		{flag: "--completion=bash", entries: regexp.MustCompile(`flags='([^']*)'`)},
		{flag: "--completion=zsh", entries: regexp.MustCompile(`flags='([^']*)'`)},
		{flag: "--completion=fish", entries: regexp.MustCompile(`(?m)^complete -c \S+ -n '[^']*'((?: -[ls] \S+)+)`)},
	}

	// asTyped turns roff's and fish's spellings of flags into those that a user types.
	asTyped = strings.NewReplacer(`\-`, "-", " -l ", " --", " -s ", " -", ",", "")
)

// flagsOf returns the names of the flags that the listing declares for a command.
func (l listing) flagsOf(t *testing.T, name string) []string {
	t.Helper()
	var flags []string
	for _, entry := range l.entries.FindAllStringSubmatch(outputOf(t, name+" "+l.flag), -1) {
		for word := range strings.FieldsSeq(asTyped.Replace(entry[1])) {
			if strings.HasPrefix(word, "-") {
				flags = append(flags, word)
			}
		}
	}
	return flags
}

func sortedSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

func TestManualsAndCompletionsHaveTheFlagsOfTheHelp(t *testing.T) {
	for name := range commands {
		want := helpListing.flagsOf(t, name)
		if !slices.Contains(want, "--strict") || !slices.Contains(want, "-o") {
			t.Fatalf("the help of %s lists only %q", name, want)
		}
		for _, sub := range subcommands[name] {
			want = append(want, helpListing.flagsOf(t, name+" "+sub)...)
		}
		want = sortedSet(want)

		for _, other := range otherListings {
			if got := sortedSet(other.flagsOf(t, name)); !slices.Equal(got, want) {
				t.Errorf("%s %s lists\n%s, want\n%s", name, other.flag, got, want)
			}
		}
	}
}

func TestEachManualRefersToTheOthers(t *testing.T) {
	for name := range commands {
		_, seeAlso, _ := strings.Cut(outputOf(t, name+" --man"), ".SH SEE ALSO\n")

		for other := range commands {
			page := strings.ReplaceAll(other, "-", `\-`) + "(1)"
			if strings.Contains(seeAlso, page) == (other == name) {
				t.Errorf("the manual of %s is wrong about %s: %s", name, other, seeAlso)
			}
		}
	}
}

// completions holds the one word that a shell should offer after each text.
var completions = map[string]string{
	"bx-fit sweep --time":  "--timeout",
	"bx-fit sweep --out-d": "--out-dir",
	"bx-nixl che":          "check",
	"bx-render ht":         "html",
	"bx-cv --thr":          "--thresholds",
	"bx-nixl check --outp": "--output",
	"bx-run --bud":         "--budget",
	"bx-history --exc":     "--except",
}

// checkCompletion runs a script in a shell, in an empty folder, and checks that it prints just the one word.
func checkCompletion(t *testing.T, shell, script, typed string) {
	t.Helper()
	process := exec.Command(fixture.Tool(t, shell), "-c", script)
	process.Dir = t.TempDir()

	out, err := process.CombinedOutput()
	if err != nil || string(out) != completions[typed]+"\n" {
		t.Errorf("%s completed to %q, want %s: %v", typed, out, completions[typed], err)
	}
}

func TestBashCompletes(t *testing.T) {
	for typed := range completions {
		words := strings.Fields(typed)
		function := "_" + strings.ReplaceAll(words[0], "-", "_")
		press := fmt.Sprintf(`COMP_WORDS=(%s) COMP_CWORD=%d; %s; echo "${COMPREPLY[@]}"`, typed, len(words)-1, function)

		checkCompletion(t, "bash", outputOf(t, words[0]+" --completion bash")+press, typed)
	}
}

func TestFishCompletes(t *testing.T) {
	for typed := range completions {
		name, _, _ := strings.Cut(typed, " ")
		press := fmt.Sprintf("complete -C '%s' | cut -f 1", typed)

		checkCompletion(t, "fish", outputOf(t, name+" --completion fish")+press, typed)
	}
}
