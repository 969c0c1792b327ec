package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// docPages returns the paths of the manual's pages and the README.
func docPages(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(fixture.Root("docs", "*.md"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	return append(paths, fixture.Root("README.md"))
}

// docExample matches an sh block, and the text block after it that shows some of its output, if there is one.
// A bash block is not run.
var docExample = regexp.MustCompile("(?s)```sh\n(.*?)```\n(?:\n```text\n(.*?)```\n)?")

func TestExamplesInTheDocs(t *testing.T) {
	for _, page := range docPages(t) {
		for _, example := range examplesOn(t, page) {
			t.Run(filepath.Base(page), func(t *testing.T) {
				t.Parallel()
				output := runExample(t, example.script)
				if missing := firstMissingLine(output, example.shown); missing != "" {
					t.Errorf("%slacks the line %q in:\n%s", example.script, missing, output)
				}
			})
		}
	}
}

// A shellExample is a script, and the excerpt of its output that a page shows.
type shellExample struct {
	script, shown string
}

// examplesOn returns the examples of a page. Each step of the tutorial builds on those before it, so they are joined
// into one example. Its output includes the messages, as a terminal's does.
func examplesOn(t *testing.T, page string) []shellExample {
	t.Helper()
	var examples []shellExample
	for _, match := range docExample.FindAllStringSubmatch(fixture.Read(t, page), -1) {
		examples = append(examples, shellExample{script: match[1], shown: match[2]})
	}
	if filepath.Base(page) != "tutorial.md" {
		return examples
	}

	whole := shellExample{script: "exec 2>&1\n"}
	for _, step := range examples {
		whole.script += step.script
		whole.shown += step.shown
	}
	return []shellExample{whole}
}

// runExample runs a script in a folder that looks like the checkout, and returns its output.
func runExample(t *testing.T, script string) string {
	t.Helper()
	for _, tool := range []string{"jq", "make", "parallel"} {
		if strings.Contains(script, tool+" ") {
			fixture.Tool(t, tool)
		}
	}

	dir := t.TempDir()
	for _, name := range []string{"testdata", "docs", "scripts"} {
		if err := os.CopyFS(filepath.Join(dir, name), os.DirFS(fixture.Root(name))); err != nil {
			t.Fatal(err)
		}
	}

	var messages strings.Builder
	shell := exec.Command(fixture.Tool(t, "bash"), "-e", "-o", "pipefail", "-c", script)
	shell.Dir = dir
	shell.Stderr = &messages

	out, err := shell.Output()
	if err != nil {
		t.Fatalf("%s%v: %s%s", script, err, out, messages.String())
	}
	return string(out)
}

// firstMissingLine returns the first line of an excerpt that the output lacks, or "". Each must be a whole line of the
// output, after the one before it. An ellipsis stands for any text within a line.
func firstMissingLine(output, excerpt string) string {
	rest := strings.Split(output, "\n")
	for line := range strings.SplitSeq(excerpt, "\n") {
		if line == "" {
			continue
		}

		pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*") + "$"
		found := slices.IndexFunc(rest, regexp.MustCompile(pattern).MatchString)
		if found < 0 {
			return line
		}
		rest = rest[found+1:]
	}
	return ""
}

func TestAnExcerptMustBeWholeLinesInOrder(t *testing.T) {
	const output = "a is 10%\nb is 20%\nc is 30%\n"
	missingLines := map[string]string{
		"a is 10%\n\nc is 30%\n": "",
		"… is 20%\nc …\n":        "",
		"a is 1\n":               "a is 1",
		"a is .0%\n":             "a is .0%",
		"a … 20%\n":              "a … 20%",
		"b is 20%\na is 10%\n":   "a is 10%",
	}
	for excerpt, want := range missingLines {
		if got := firstMissingLine(output, excerpt); got != want {
			t.Errorf("of %q, %q is missing; want %q", excerpt, got, want)
		}
	}
}

// localLink matches a link within the repository. Its groups are the file and the anchor, of which either may be empty.
var localLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)

var (
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor     = regexp.MustCompile(`[^\pL\pN _-]`)
)

// sectionsByAnchor returns the text below each heading of a page, by the anchor that GitHub gives the heading.
func sectionsByAnchor(page string) map[string]string {
	bodies := markdownHeading.Split(page, -1)[1:]

	sections := map[string]string{}
	for i, heading := range markdownHeading.FindAllStringSubmatch(page, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		sections[strings.ReplaceAll(words, " ", "-")] = bodies[i]
	}
	return sections
}

func TestLinksInTheDocs(t *testing.T) {
	for _, page := range docPages(t) {
		for _, match := range localLink.FindAllStringSubmatch(fixture.Read(t, page), -1) {
			file, anchor := match[1], match[2]

			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}

			_, hasHeading := sectionsByAnchor(fixture.Read(t, target))[anchor]
			if anchor != "" && !hasHeading {
				t.Errorf("%s: %s leads to no heading", page, match[0])
			}
		}
	}
}
