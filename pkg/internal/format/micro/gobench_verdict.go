package micro

import "strings"

// addVerdict takes a line that says how a benchmark, a test or a process ended. It reports false for any other.
func (g *goOutput) addVerdict(text string, number int) bool {
	_, failed, isFailure := strings.Cut(text, "--- FAIL: ")
	packageEnd := goPackageEnd().FindStringSubmatch(text)

	switch {
	case isFailure:
		g.process.noteFault(goFault{line: number, message: "go test reported FAIL for " + goExcerpt(failed)})
		if name := goName().FindString(failed); name != "" {
			g.addFailure(name, "go test reported FAIL")
		}
		g.pending = goLine{}
	case strings.Contains(text, "--- SKIP: "):
		g.pending = goLine{}
	case text == "PASS":
		g.dropPending()
		g.process.pass()
	case text == "FAIL":
		g.addSummaryFail(text, number)
	case packageEnd != nil && packageEnd[1] == "FAIL":
		g.process.pkg = packageEnd[2]
		g.process.confirmFault(number, goExcerpt(text))
		g.endProcess()
	case packageEnd != nil || strings.HasPrefix(text, "ok  "):
		g.process.pass()
		g.endProcess()
	default:
		return false
	}
	return true
}

func (g *goOutput) addFailure(name, reason string) {
	isWhole := name == g.pending.name && startsGoResult(g.pending.text)
	g.process.addFailure(goFailure{name: name, isWhole: isWhole, reason: reason})
}

// addSummaryFail takes a word of failure that may only sum up the failures before it.
func (g *goOutput) addSummaryFail(text string, number int) {
	if g.process.hasBegun() || g.process.fault.message != "" || !g.hasFaults {
		g.process.confirmFault(number, text)
	}
}

// addDeath takes a line that says that the process died or went wrong. It reports false for any other.
func (g *goOutput) addDeath(text string, number int) bool {
	if text == goDataRace {
		g.process.noteFault(goFault{line: number, message: "the race detector found a data race"})
		return true
	}

	isCrash := goCrash().MatchString(text)
	isRunning := g.process.hasBegun() || g.pending.name != ""
	isExit := isRunning && (goExit().MatchString(text) || goCallerExit().MatchString(text))
	if !isCrash && !isExit {
		return false
	}

	message := "the benchmark crashed, and later results are missing: " + goExcerpt(text)
	g.process.noteFault(goFault{line: number, message: message, isDoubtful: !isCrash})
	g.process.hasVerdict = g.process.hasVerdict || isCrash
	return true
}
