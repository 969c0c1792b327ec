// Package powersched reads the evaluation logs of powersched, a simulator of
// power-aware job scheduling that compares an agent with two baselines.
//
// It takes a log of any generation of the simulator, and gives a run record for
// each episode. Some generations print running totals, and others each
// episode's own figures, so the reader first finds out which (scope.go).
//
// Start reading at [Read]. episode.go parses one line, and metrics.go says what
// each metric is.
package powersched

import (
	"math"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

const weightsLabel = "Weights: "

var (
	// lineClues find the lines that matter. The rest of a log is passed over.
	lineClues = source.NewNeedles(
		"Episode ", "Evaluation period:", weightsLabel,
		"Total Savings:", "Average Wait Time:", "Jobs (Agent):", "Jobs (Baseline):")

	announcementLine = parse.NewPattern(`Evaluation period: .*\((\d{1,9}) episodes`)
	weightPattern    = parse.NewPattern(`(\w+)=(-?\d+(?:\.\d+)?)`)
	summaryLine      = parse.NewPattern(
		`(Total Savings|Average Wait Time|Jobs \(Agent\)|Jobs \(Baseline\)): *(` + figurePattern + `)`)
)

// Read emits a run for each episode of a log.
func Read(in *scan.Input, scope Scope) error {
	reader := &logReader{in: in, evaluations: []*evaluation{newEvaluation()}}
	options := source.LineOptions{Holding: lineClues}
	if err := source.ReadLines(in.Content, in.File.Limits, options, reader.readLine); err != nil {
		return err
	}

	first := reader.evaluations[0]
	if len(first.episodes) == 0 && first.lastNumber == 0 {
		return scan.NotResult("it holds no powersched episode")
	}

	for _, ev := range reader.evaluations {
		if len(ev.episodes) == 0 {
			continue
		}
		if err := ev.emit(in, scope); err != nil {
			return err
		}
	}
	return nil
}

// A logReader gathers the evaluations of a log. There are several if logs were joined.
type logReader struct {
	in *scan.Input
	// evaluations is never empty. The last one is being read.
	evaluations []*evaluation
}

func (r *logReader) readLine(line source.Line) error {
	e, err := parseEpisode(line)

	current := r.evaluations[len(r.evaluations)-1]
	if current.endsBefore(line.Text, e) {
		current = newEvaluation()
		r.evaluations = append(r.evaluations, current)
	}

	// A line that was cut between two fields looks whole, except beside the others.
	if e != nil && len(current.episodes) > 0 && e.lacksFieldsOf(current.episodes[0]) {
		err = errCutShort
	}

	switch {
	case err != nil:
		current.lastNumber++
		r.in.Problem(line.Number, "%v", err)
	case e != nil:
		current.lastNumber = e.number
		current.episodes = append(current.episodes, e)
	default:
		current.readAnnouncement(line.Text)
		current.readWeights(line.Text)
		current.readSummary(line.Text)
	}
	return nil
}

// An evaluation is one run of the simulator: its episodes, and the summary that follows them.
type evaluation struct {
	episodes []*episode
	// lastNumber is the number of the last episode line, whether or not that could be used.
	lastNumber int
	// announced is the number of episodes that the log said it would have, or 0.
	announced int
	// weights are those of the agent's reward.
	weights record.Fields

	// These come from the summary, and are NaN where it lacks them.
	totalSavings    float64
	agentWait       float64
	baselineWait    float64
	agentDropped    float64
	baselineDropped float64
}

func newEvaluation() *evaluation {
	return &evaluation{
		totalSavings:    math.NaN(),
		agentWait:       math.NaN(),
		baselineWait:    math.NaN(),
		agentDropped:    math.NaN(),
		baselineDropped: math.NaN(),
	}
}

// endsBefore reports whether a line starts another evaluation, by announcing
// one or by counting the episodes anew. The line's episode may be nil.
func (ev *evaluation) endsBefore(text string, e *episode) bool {
	if len(ev.episodes) == 0 {
		return false
	}
	countsAnew := e != nil && e.number <= ev.lastNumber
	return countsAnew || announcementLine().MatchString(text) || strings.Contains(text, weightsLabel)
}

func (ev *evaluation) readAnnouncement(text string) {
	if parts := announcementLine().FindStringSubmatch(text); parts != nil {
		ev.announced = int(parseNumber(parts[1]))
	}
}

// readWeights reads a line such as "Weights: efficiency=0.6, price=0.4. sum=1.00".
func (ev *evaluation) readWeights(text string) {
	_, list, _ := strings.Cut(text, weightsLabel)
	for _, parts := range weightPattern().FindAllStringSubmatch(list, -1) {
		if name := parts[1]; name != "sum" {
			ev.weights.Set(name+"_weight", record.Number(parseNumber(parts[2])))
		}
	}
}

// readSummary keeps the figure of a summary line. The summary has the same
// labels for the agent, the baseline and the baseline that powers nodes off, in
// that order, so a figure goes to the first place that is still empty.
func (ev *evaluation) readSummary(text string) {
	parts := summaryLine().FindStringSubmatch(text)
	if parts == nil {
		return
	}
	label := parts[1]
	value := parseNumber(numberInFigure().FindString(parts[2]))

	switch label {
	case "Total Savings":
		fillFirstEmpty(value, &ev.totalSavings)
	case "Average Wait Time":
		fillFirstEmpty(value, &ev.agentWait, &ev.baselineWait)
	case "Jobs (Agent)":
		fillFirstEmpty(value, &ev.agentDropped)
	case "Jobs (Baseline)":
		fillFirstEmpty(value, &ev.baselineDropped)
	}
}

func fillFirstEmpty(value float64, places ...*float64) {
	for _, place := range places {
		if math.IsNaN(*place) {
			*place = value
			return
		}
	}
}
