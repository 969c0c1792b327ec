package plan

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// maxRank lies far above any real job, and keeps sums of ranks from overflowing.
const maxRank = 1 << 20

// Load reads the plan that a user gives, which is the JSON itself or the name
// of a file that holds it. Its errors say which of the two is at fault.
func Load(operand string, fileNamed func(string) *source.File) (Plan, error) {
	trimmed := strings.TrimSpace(operand)
	if strings.HasPrefix(trimmed, "[") || strings.HasPrefix(trimmed, "{") {
		return parseNamed("the plan", []byte(operand))
	}

	file := fileNamed(operand)
	data, err := file.ReadAll()
	if err != nil {
		return nil, scan.ProblemOf(file.Name, err)
	}
	return parseNamed(file.Name, data)
}

func parseNamed(name string, data []byte) (Plan, error) {
	p, err := Parse(data)
	if err != nil {
		return nil, scan.ProblemOf(name, err)
	}
	return p, nil
}

// Parse reads a plan's JSON. It checks the form only; see [Plan.Check] for the rest.
func Parse(data []byte) (Plan, error) {
	doc, err := jsondoc.ParseDocument(data)
	if err != nil {
		return nil, err
	}

	var p Plan
	for phase, list := range doc.Items() {
		ranks, err := parsePhase(phase, list)
		if err != nil {
			return nil, err
		}
		p = append(p, ranks)
	}
	if len(p) == 0 {
		return nil, errors.New("a plan is a list of one phase or more, such as [[0,1],[0,1,2,3]]")
	}
	return p, nil
}

func parsePhase(phase int, list jsondoc.Node) ([]int, error) {
	var ranks []int
	for _, entry := range list.Items() {
		rank, err := strconv.Atoi(entry.Raw())
		if err != nil || rank > maxRank || rank < -maxRank {
			return nil, fmt.Errorf("phase %d of the plan has %.20s, which is not a rank; ranks are whole numbers",
				phase, entry.Raw())
		}
		ranks = append(ranks, rank)
	}
	if len(ranks) == 0 {
		return nil, fmt.Errorf("phase %d of the plan is not a list of one rank or more", phase)
	}
	return ranks, nil
}
