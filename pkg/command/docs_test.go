package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

var (
	example = regexp.MustCompile("(?s)```sh\n(.*?)```\n(?:\n```text\n(.*?)```\n)?")
	link    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
)

func pages(t *testing.T) []string {
	paths, err := filepath.Glob(fixture.Root("docs", "*.md"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	return append(paths, fixture.Root("README.md"))
}

// runExample runs a script in a folder that looks like the checkout.
func runExample(t *testing.T, script string) string {
	for _, tool := range []string{"jq", "make", "parallel"} {
		if strings.Contains(script, tool+" ") {
			fixture.Tool(t, tool)
		}
	}
	shell := exec.Command(fixture.Tool(t, "bash"), "-e", "-o", "pipefail", "-c", script)
	shell.Dir = t.TempDir()
	for _, name := range []string{"testdata", "docs", "scripts"} {
		if err := os.CopyFS(filepath.Join(shell.Dir, name), os.DirFS(fixture.Root(name))); err != nil {
			t.Fatal(err)
		}
	}
	var messages strings.Builder
	shell.Stderr = &messages
	out, err := shell.Output()
	if err != nil {
		t.Fatalf("%s%v: %s", script, err, messages.String())
	}
	return string(out)
}

func TestExamplesInTheDocs(t *testing.T) {
	for _, page := range pages(t) {
		for _, parts := range example.FindAllStringSubmatch(fixture.Read(t, page), -1) {
			t.Run(filepath.Base(page), func(t *testing.T) {
				t.Parallel()
				rest := runExample(t, parts[1])
				for _, want := range strings.FieldsFunc(parts[2], func(r rune) bool { return r == '\n' || r == '…' }) {
					_, after, found := strings.Cut(rest, strings.TrimSpace(want))
					if !found {
						t.Fatalf("%slacks %q in:\n%s", parts[1], want, rest)
					}
					rest = after
				}
			})
		}
	}
}

func TestLinksInTheDocs(t *testing.T) {
	for _, page := range pages(t) {
		for _, parts := range link.FindAllStringSubmatch(fixture.Read(t, page), -1) {
			target := page
			if parts[1] != "" {
				target = filepath.Join(filepath.Dir(page), parts[1])
			}
			text := strings.ToLower(fixture.Read(t, target))
			if parts[2] != "" && !strings.Contains(text, "# "+strings.ReplaceAll(parts[2], "-", " ")+"\n") {
				t.Errorf("%s: %s leads to no heading", page, parts[0])
			}
		}
	}
}

func TestEveryFieldIsDocumented(t *testing.T) {
	reference := fixture.Read(t, fixture.Root("docs", "records.md"))
	var check func(reflect.Type)
	check = func(typ reflect.Type) {
		switch typ.Kind() {
		case reflect.Pointer, reflect.Slice:
			check(typ.Elem())
		case reflect.Struct:
			for field := range typ.Fields() {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				if name != "" && !strings.Contains(reference, "`"+name+"`") {
					t.Errorf("records.md lacks the field %s of %s", name, typ.Name())
				}
				check(field.Type)
			}
		}
	}
	for _, rec := range []record.Record{&record.Run{}, &record.Group{}, &record.Stat{}, &record.Diff{}, &record.Fit{}, &record.Workload{}, &record.Problem{}} {
		check(reflect.TypeOf(rec))
	}
}
