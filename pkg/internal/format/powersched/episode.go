package powersched

import (
	"bytes"
	"errors"
	"math"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/source"
)

// An episode's line looks like this. The order and punctuation of its fields
// have changed with every generation, so a field is found by its key.
//
//	Episode 2: Agent Cost=€1,920, Savings=€80/€-20, Jobs=1008/1344 (75%), Agent Occupancy (Nodes)=44.00%
const (
	// currencyPattern takes any sign before a number, since "€" may have been garbled on its way.
	currencyPattern = `[^\s\d,/n-]*`
	// figurePattern matches "€1,920", "-0.5" or "n/a".
	figurePattern = currencyPattern + `(?:n/a|nan|-?\d{1,3}(?:,\d{3})+(?:\.\d+)?|-?\d+(?:\.\d+)?)`
	// keyPattern matches "Savings" or "Agent Occupancy (Nodes)".
	keyPattern = `[A-Z][A-Za-z0-9]*(?: [A-Z(][A-Za-z)]*)*`
)

var (
	episodeStart = parse.NewPattern(`Episode (\d{1,9})(?: completed)?: +(?:Agent|Cost|Reward)`)
	// episodeField gives a key, its figures between slashes, and a percent sign if one follows.
	episodeField = parse.NewPattern(
		`(` + keyPattern + `) ?= ?(` + figurePattern + `(?:/` + figurePattern + `)*)(%?)`)
	numberInFigure = parse.NewPattern(`n/a|nan|-?\d[\d,]*(?:\.\d+)?`)
)

// These are the places of the figures in a field that has several.
const (
	// Costs and power are given for the agent, the baseline, and the baseline that powers idle nodes off.
	ofAgent       = 0
	ofBaseline    = 1
	ofBaselineOff = 2

	// Savings are the agent's, against each baseline.
	againstBaseline    = 0
	againstBaselineOff = 1

	// Jobs are counted as completed and as submitted.
	completedJobs = 0
	submittedJobs = 1
)

// IsLog reports whether text holds an episode.
func IsLog(text []byte) bool {
	// The plain searches spare most files the pattern, which is slow.
	if !bytes.Contains(text, []byte("Savings")) || !bytes.Contains(text, []byte("Episode")) {
		return false
	}
	return episodeStart().Match(source.PlainSpaces(text))
}

// An episode is two simulated weeks, as one line of the log tells of them.
type episode struct {
	// number counts from 1 within an evaluation.
	number int
	line   int
	fields map[string][]float64
}

// at returns the figure at a place in a field, or NaN if the line lacks it.
func (e *episode) at(key string, place int) float64 {
	figures := e.fields[key]
	if place >= len(figures) {
		return math.NaN()
	}
	return figures[place]
}

// get returns the first figure of a field, which is the agent's, or NaN if the line lacks it.
func (e *episode) get(key string) float64 {
	return e.at(key, ofAgent)
}

func (e *episode) has(key string) bool {
	return e.fields[key] != nil
}

// lacksFieldsOf reports whether the line has less than another of the same log.
func (e *episode) lacksFieldsOf(other *episode) bool {
	for key, figures := range other.fields {
		// The oracle's figures are left out when they are 0.
		isOptional := strings.Contains(key, "Oracle")
		if !isOptional && len(e.fields[key]) < len(figures) {
			return true
		}
	}
	return false
}

var errCutShort = errors.New("the episode line is incomplete")

// parseEpisode returns nil, and no error, for a line that is not an episode's.
func parseEpisode(line source.Line) (*episode, error) {
	start := episodeStart().FindStringSubmatchIndex(line.Text)
	if start == nil {
		return nil, nil
	}
	numberText := line.Text[start[2]:start[3]]
	fieldsText := line.Text[start[3]:]

	number, err := strconv.Atoi(numberText)
	if err != nil {
		return nil, err
	}
	e := &episode{number: number, line: line.Number, fields: map[string][]float64{}}

	for _, parts := range episodeField().FindAllStringSubmatch(fieldsText, -1) {
		key, figures, percentSign := parts[1], parts[2], parts[3]

		// Most lines end with an occupancy. One without its sign may have lost digits too.
		if strings.Contains(key, "Occupancy") && percentSign == "" {
			return nil, errCutShort
		}
		// Where a key stands twice, the first is the episode's own.
		if !e.has(key) {
			e.fields[key] = lists.Map(numberInFigure().FindAllString(figures, -1), parseNumber)
		}
	}

	if !e.has("Savings") {
		return nil, errCutShort
	}
	return e, nil
}

// parseNumber reads a number that may have commas between its thousands. It returns NaN for "n/a".
func parseNumber(text string) float64 {
	x, _ := parse.Number(strings.ReplaceAll(text, ",", ""))
	if x == 0 {
		return 0 // and not -0, to which a small loss is rounded
	}
	return x
}
