package micro

import (
	"bytes"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// hyperfineCommandHeading matches the line that hyperfine shows before it runs a command.
var hyperfineCommandHeading = parse.NewPattern(`^Benchmark #?\d+: `)

// hyperfineFailure matches the error that hyperfine ends with when a command fails.
var hyperfineFailure = parse.NewPattern(`^Error: .*[Cc]ommand (?:terminated|has been terminated)`)

// A hyperfineScreen is hyperfine's text for people, with exports to stdout amid it.
type hyperfineScreen struct {
	// exports holds the lines from each "{" to its "}". Blank lines stand in for
	// all others, so that an error in the JSON names the right line.
	exports  []byte
	inExport bool

	// headings has the line of each command's heading.
	headings []source.Line
	// failure is the error with which hyperfine gave up. Its number is 0 if there is none.
	failure source.Line
}

func (s *hyperfineScreen) addLine(line source.Line) error {
	switch {
	case s.inExport || line.Text == "{":
		s.exports = append(s.exports, line.Text...)
		s.inExport = line.Text != "}"
	case hyperfineCommandHeading().MatchString(line.Text):
		s.headings = append(s.headings, line)
	case hyperfineFailure().MatchString(line.Text):
		s.failure = line
	}
	s.exports = append(s.exports, '\n')
	return nil
}

func readHyperfineScreen(in *scan.Input) error {
	screen := &hyperfineScreen{}
	if err := in.Lines(screen.addLine); err != nil {
		return err
	}

	hasFailed := screen.failure.Number > 0
	if !hasFailed && len(bytes.TrimSpace(screen.exports)) == 0 {
		return scan.NotResult(
			"it is hyperfine's screen output, which lacks the single times; add --export-json /dev/stdout")
	}

	r := &hyperfineReader{in: in}
	decoder := jsondoc.NewDecoder(bytes.NewReader(screen.exports))
	err := decoder.Each(false, func(int, bool) error {
		doc, err := decoder.Pruned(nil)
		if err != nil || !doc.Has("results") {
			return err
		}
		return r.readExport(doc)
	})
	if err != nil {
		return err
	}

	if hasFailed {
		in.Problem(screen.failure.Number, "hyperfine gave up, so results are missing: %.200s", screen.failure.Text)
	} else if r.results < len(screen.headings) {
		last := screen.headings[len(screen.headings)-1]
		in.Problem(last.Number, "hyperfine started a command for which there is no result")
	}
	return nil
}
