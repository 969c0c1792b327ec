package micro

import (
	"bytes"
	"maps"
)

// A goText is the text that benchfmt parses. Each failure stands in it as a
// made-up result, and so gets the config that a true result would have had.
type goText struct {
	buffer bytes.Buffer
	// origins has an element for each line.
	origins []goOrigin
	// allNames holds the names of all the processes' results.
	allNames goNames
}

// A goOrigin is where a line came from.
type goOrigin struct {
	line    int
	process *goProcess
	// failure is the reason, if the line stands for a failure.
	failure string
}

func newGoText(output *goOutput) *goText {
	text := &goText{allNames: goNames{}}
	endsInOwnNumber := map[*goProcess]goNames{}
	for _, process := range output.ended {
		maps.Copy(text.allNames, process.names)
		endsInOwnNumber[process] = process.names.endingInOwnNumber()
	}

	var headerless []*goProcess
	for _, line := range output.lines {
		origin := goOrigin{line: line.number, process: line.process}
		switch {
		case line.isEnd && line.process.pkg != "" && !line.process.hasBegun():
			headerless = append(headerless, line.process)
		case line.isEnd:
			text.addFailures(line.process)
		case endsInOwnNumber[line.process][line.name]:
			text.add(onOneProcessor(line.name)+line.text, origin)
		default:
			text.add(line.name+line.text, origin)
		}
	}

	// A process in which every benchmark fails at once prints no header. That of the others serves.
	for _, process := range headerless {
		text.add("pkg: "+process.pkg, goOrigin{process: process})
		text.addFailures(process)
	}
	return text
}

func (t *goText) add(line string, origin goOrigin) {
	t.buffer.WriteString(line)
	t.buffer.WriteByte('\n')
	t.origins = append(t.origins, origin)
}

func (t *goText) addFailures(process *goProcess) {
	if len(process.failures) == 0 {
		return
	}

	siblings := process.names
	if len(siblings) == 0 {
		siblings = t.allNames
	}
	suffixes := siblings.procsSuffixes()

	for _, failure := range process.failures {
		for _, name := range failure.resultNames(suffixes) {
			if name != failure.name && process.hasFailure(name) {
				continue // it has a line of its own
			}
			t.add(name+" 1 0 ns/op", goOrigin{process: process, failure: failure.reason})
		}
	}
}
