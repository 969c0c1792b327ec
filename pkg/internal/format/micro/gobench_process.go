package micro

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
)

var (
	// goPackageEnd matches go test's last line on a package, and gives the verdict and the package.
	goPackageEnd = parse.NewPattern(`^(ok|FAIL)\s+(\S+)\s+(?:[\d.]+s|\(cached\)|\[.*\])`)
	// goCrash matches the first words of a program that dies.
	goCrash = parse.NewPattern(`^(?:panic:|fatal error:|SIG[A-Z]{3,4}: |\*\*\* Test killed)`)
	// goExit matches what go test or a shell says of a process that died. A benchmark may print the same of its child.
	goExit = parse.NewPattern(`^(?:signal: \w|exit status [1-9]|(?:Killed|Terminated|Aborted|Segmentation fault)\b)`)
	// goCallerExit matches what make, a script's shell or a CI service says of a command that died.
	goCallerExit = parse.NewPattern(`^(?:g?make(?:\[\d+\])?: \*\*\* |` +
		`(?:\S+: (?:line )?\d+: +\d+|\[\d+\][-+]? +(?:\d+)?|zsh:) *(?i:killed|terminated|abort|segmentation fault)|` +
		`Command (?:terminated by signal|exited with non-zero status)|ERROR: Job failed|` +
		`(?:Error: |##\[error\])(?:Process completed with exit code|The operation was canceled))`)
)

// goDataRace starts a report of the race detector.
const goDataRace = "WARNING: DATA RACE"

// A goProcess is what one run of a test binary printed.
type goProcess struct {
	// pkg is the package that go test named at the end, if it did.
	pkg string
	// hasHeader says that it has printed "goos:", and hasWholeHeader that "goarch:" has followed, as in go test.
	hasHeader      bool
	hasWholeHeader bool
	// hasVerdict says that it has printed PASS or FAIL, or crashed.
	hasVerdict bool

	names    goNames
	failures []goFailure
	// fault is the first sign that the process failed. Its message is "" if there is none.
	fault goFault
}

// A goFailure is a benchmark that failed.
type goFailure struct {
	name string
	// isWhole says that the name is as in a result. Go leaves out its suffix in some other lines.
	isWhole bool
	reason  string
}

// A goFault is a line that says that a process failed.
type goFault struct {
	line    int
	message string
	// isDoubtful says that the line was the benchmark's own output, if the process goes on to pass.
	isDoubtful bool
}

func newGoProcess() *goProcess { return &goProcess{names: goNames{}} }

// hasBegun reports whether the process is known to have come to its benchmarks.
func (p *goProcess) hasBegun() bool { return p.hasHeader || len(p.names) > 0 }

// noteFault keeps the first fault, unless that was doubtful and this one is not.
func (p *goProcess) noteFault(fault goFault) {
	if p.fault.message == "" || (p.fault.isDoubtful && !fault.isDoubtful) {
		p.fault = fault
	}
}

// confirmFault takes go test's own word that the process failed. An earlier sign tells more, and so is kept.
func (p *goProcess) confirmFault(line int, text string) {
	p.fault.isDoubtful = false
	p.noteFault(goFault{line: line, message: "go test failed, so results may be missing: " + text})
	p.hasVerdict = true
}

func (p *goProcess) pass() {
	if p.fault.isDoubtful {
		p.fault = goFault{}
	}
	p.hasVerdict = true
}

// addFailure notes a failed benchmark. Go also names each parent of one, which has no results of its own.
func (p *goProcess) addFailure(failure goFailure) {
	isChild := func(other goFailure) bool { return strings.HasPrefix(other.name, failure.name+"/") }
	if !slices.ContainsFunc(p.failures, isChild) {
		p.failures = append(p.failures, failure)
	}
}

func (p *goProcess) hasFailure(name string) bool {
	return slices.ContainsFunc(p.failures, func(failure goFailure) bool { return failure.name == name })
}
