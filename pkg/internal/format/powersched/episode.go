// Package powersched reads the evaluation logs of powersched, a simulator of
// power-aware job scheduling, as a run for each episode.
package powersched

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/source"
)

const figure = `[^\s\d,/n-]*(?:n/a|nan|-?\d{1,3}(?:,\d{3})+(?:\.\d+)?|-?\d+(?:\.\d+)?)`

var (
	episodeLine = regexp.MustCompile(`Episode (\d{1,9})(?: completed)?: +(?:Agent|Cost|Reward)`)
	// A field is read by its key, since their order and punctuation have changed with every generation.
	field    = regexp.MustCompile(`([A-Z][A-Za-z0-9]*(?: [A-Z(][A-Za-z)]*)*) ?= ?(` + figure + `(?:/` + figure + `)*)(%?)`)
	oneValue = regexp.MustCompile(`n/a|nan|-?\d[\d,]*(?:\.\d+)?`)
)

// IsLog reports whether text holds an episode.
func IsLog(text []byte) bool {
	return bytes.Contains(text, []byte("Savings")) && bytes.Contains(text, []byte("Episode")) && episodeLine.Match(source.PlainSpaces(text))
}

// An episode holds the numbers of one line by key; a key may have several, between slashes.
type episode struct {
	number, line int
	fields       map[string][]float64
}

// get returns NaN for what the line lacks.
func (e *episode) get(key string, index int) float64 {
	if values := e.fields[key]; index < len(values) {
		return values[index]
	}
	return math.NaN()
}

func (e *episode) has(key string) bool { return e.fields[key] != nil }

func parseNumber(text string) float64 {
	x, _ := parse.Number(strings.ReplaceAll(text, ",", ""))
	return x + 0 // "-0" is 0
}

var errCutShort = errors.New("the episode line is incomplete")

// parseEpisode returns nil for a line that is no episode.
func parseEpisode(text string, line int) (*episode, error) {
	head := episodeLine.FindStringSubmatchIndex(text)
	if head == nil {
		return nil, nil
	}
	e := &episode{line: line, fields: map[string][]float64{}}
	e.number, _ = strconv.Atoi(text[head[2]:head[3]])
	for _, parts := range field.FindAllStringSubmatch(text[head[3]:], -1) {
		key := parts[1]
		if strings.Contains(key, "Occupancy") && parts[3] == "" {
			return nil, errCutShort
		}
		// Where a key stands twice, the first is the episode's own.
		if !e.has(key) {
			for _, value := range oneValue.FindAllString(parts[2], -1) {
				e.fields[key] = append(e.fields[key], parseNumber(value))
			}
		}
	}
	if !e.has("Savings") {
		return nil, errCutShort
	}
	return e, nil
}

// lacksFieldsOf reports whether a line has less than another of the same log.
func (e *episode) lacksFieldsOf(other *episode) bool {
	for key, values := range other.fields {
		// The oracle's figures are left out when they are 0.
		if len(e.fields[key]) < len(values) && !strings.Contains(key, "Oracle") {
			return true
		}
	}
	return false
}
