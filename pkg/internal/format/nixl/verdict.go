package nixl

import (
	"fmt"
	"iter"
	"path"
	"strings"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A Verdict says whether a run can be trusted.
type Verdict struct {
	// Run is the path of the run's folder, or of a loose log.
	Run  string `json:"run"`
	Case string `json:"case,omitempty"`
	// Outcome is "pass" or "fail".
	Outcome string `json:"verdict"`
	// Reasons are all that is wrong. A run with none passes.
	Reasons []*record.Problem `json:"reasons"`
}

// Failed reports whether anything is wrong with the run.
func (v Verdict) Failed() bool {
	return len(v.Reasons) > 0
}

// Text words the verdict for a terminal: a line for the run, and an indented one for each reason.
func (v Verdict) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s  %s\n", strings.ToUpper(v.Outcome), phrase.OneLine(v.Run))
	for _, reason := range v.Reasons {
		fmt.Fprintf(&text, "      %s\n", phrase.OneLine(reason.Error()))
	}
	return text.String()
}

// maxReasonsInRecord bounds the reasons that each record of a failed run repeats.
const maxReasonsInRecord = 3

// summary words the first reasons on one line, for a run record.
func (v Verdict) summary() string {
	shown := v.Reasons[:min(len(v.Reasons), maxReasonsInRecord)]

	var parts []string
	for _, reason := range shown {
		brief := *reason
		brief.Source = path.Base(brief.Source)
		parts = append(parts, brief.Error())
	}
	if rest := len(v.Reasons) - len(shown); rest > 0 {
		parts = append(parts, fmt.Sprintf("and %d more, which `bx-nixl check` lists", rest))
	}
	return strings.Join(parts, "; ")
}

// Verdicts judges each run among the files once. A run is a run folder, or any
// other file that the user named, taken as a log. The sequence ends with an
// error at the first file that cannot be opened.
func Verdicts(files iter.Seq[*source.File]) iter.Seq2[Verdict, error] {
	return func(yield func(Verdict, error) bool) {
		seen := map[string]bool{}
		for file, err := range source.Unpacked(files) {
			if err != nil {
				yield(Verdict{}, fmt.Errorf("%s: %w", file.Name, err))
				return
			}

			verdict, isRun := verdictOn(file)
			if !isRun || seen[verdict.Run] {
				continue
			}
			seen[verdict.Run] = true

			if !yield(verdict, nil) {
				return
			}
		}
	}
}

// verdictOn judges the run that a file stands for. It reports false if the file stands for none.
func verdictOn(file *source.File) (Verdict, bool) {
	part := partOf(file)
	switch {
	case part == mainFile || part == namedLog:
		return readFolder(file).verdict(), true
	case part == outsideFolder && file.Named:
		return verdictOnLooseLog(file), true
	}
	return Verdict{}, false
}

// verdictOnLooseLog judges a log as if it were all of a folder with one node.
func verdictOnLooseLog(file *source.File) Verdict {
	f := &folder{origin: file}
	if err := f.readLogOfNode(file, 0); err != nil {
		f.unreadable = append(f.unreadable, scan.ProblemOf(file.Name, err))
	}

	verdict := f.verdict()
	verdict.Run = file.Name
	verdict.Case = ""
	return verdict
}

func (f *folder) verdict() Verdict {
	verdict := Verdict{Run: f.origin.Dir(), Case: f.caseName(), Outcome: "pass", Reasons: faultsOf(f)}
	if verdict.Failed() {
		verdict.Outcome = "fail"
	}
	return verdict
}
