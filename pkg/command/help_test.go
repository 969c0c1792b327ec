package command

import (
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/fixture"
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

func TestBashCompletes(t *testing.T) {
	script := pipe(t, "", "bx-fit", "--completion", "bash") + `COMP_WORDS=(bx-fit sweep --ti) COMP_CWORD=2; _bx_fit; echo "${COMPREPLY[@]}"`
	if out, err := exec.Command(fixture.Tool(t, "bash"), "-c", script).Output(); string(out) != "--timeout\n" {
		t.Errorf("completed to %q: %v", out, err)
	}
}
