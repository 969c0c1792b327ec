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

var subcommands = []string{"bx-fit sweep", "bx-fit workload", "bx-nixl check", "bx-nixl plan", "bx-nixl launch"}

func TestHelpEndsInExamples(t *testing.T) {
	for _, name := range append(slices.Sorted(maps.Keys(commands)), subcommands...) {
		for _, flags := range []string{"--help", "-h", "operand --help"} {
			help := pipe(t, "", strings.Fields(name+" "+flags)...)
			_, examples, _ := strings.Cut(help, "\nExamples:\n")
			if !strings.HasPrefix(help, name+": ") || !strings.Contains(examples, name) {
				t.Errorf("%s %s printed %q", name, flags, help)
			}
		}
		if _, messages, code := call("", strings.Fields(name+" --hepl")...); code != 2 || !strings.Contains(messages, "did you mean --help?") {
			t.Errorf("%s --hepl exited %d: %s", name, code, messages)
		}
	}
	if report := pipe(t, `{"x":1}`, "bx-render", "md", "--title", "--help"); !strings.HasPrefix(report, "# --help\n") {
		t.Errorf("a flag's value was taken for a flag: %s", report)
	}
}

func TestManualsAndCompletionsHaveEveryFlag(t *testing.T) {
	flag := regexp.MustCompile(`(?m)^  (?:-\w, )?--([\w-]+)`)
	for name := range commands {
		if version := pipe(t, "", name, "--version"); !strings.HasPrefix(version, name+" ") {
			t.Errorf("the version is %q", version)
		}
		flags := flag.FindAllStringSubmatch(pipe(t, "", name, "--help"), -1)
		for _, args := range []string{"--man", "--completion=bash", "--completion=zsh", "--completion=fish"} {
			text := strings.ReplaceAll(pipe(t, "", name, args), `\-`, "-")
			if i := slices.IndexFunc(flags, func(f []string) bool { return !strings.Contains(text, f[1]) }); i >= 0 || len(flags) < 10 {
				t.Errorf("%s %s lacks flag %d of %q", name, args, i, flags)
			}
		}
	}
}

var completions = map[string]string{
	"bx-fit sweep --time":  "--timeout",
	"bx-fit sweep --out-d": "--out-dir",
	"bx-nixl che":          "check",
	"bx-render ht":         "html",
	"bx-cv --thr":          "--thresholds",
}

func TestBashCompletes(t *testing.T) {
	for typed, want := range completions {
		words := strings.Fields(typed)
		script := pipe(t, "", words[0], "--completion", "bash") +
			fmt.Sprintf(`COMP_WORDS=(%s) COMP_CWORD=%d; _%s; echo "${COMPREPLY[@]}"`, typed, len(words)-1, strings.ReplaceAll(words[0], "-", "_"))
		if out, err := exec.Command(fixture.Tool(t, "bash"), "-c", script).Output(); string(out) != want+"\n" {
			t.Errorf("%s completed to %q: %v", typed, out, err)
		}
	}
}

func TestFishCompletes(t *testing.T) {
	for typed, want := range completions {
		script := pipe(t, "", strings.Fields(typed)[0], "--completion", "fish") + fmt.Sprintf("complete -C '%s' | cut -f 1", typed)
		fish := exec.Command(fixture.Tool(t, "fish"), "-c", script)
		fish.Dir = t.TempDir()
		if out, err := fish.CombinedOutput(); string(out) != want+"\n" {
			t.Errorf("%s completed to %q: %v", typed, out, err)
		}
	}
}
