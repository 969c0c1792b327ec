package powersched

import (
	"math"
	"regexp"
	"strings"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// An evaluation is the episodes of one run of the simulator, with its summary. What that lacks is NaN.
type evaluation struct {
	episodes []*episode
	// lastSeen is the number of the last episode line, sound or not; promised is how many the log announced.
	lastSeen, promised                    int
	totalSavings, agentWait, baselineWait float64
	agentDropped, baselineDropped         float64
}

func newEvaluation() *evaluation {
	nan := math.NaN()
	return &evaluation{totalSavings: nan, agentWait: nan, baselineWait: nan, agentDropped: nan, baselineDropped: nan}
}

var (
	clues       = source.NewNeedles("Episode ", "Evaluation period:", "Total Savings:", "Average Wait Time:", "Jobs (Agent):", "Jobs (Baseline):")
	promise     = regexp.MustCompile(`Evaluation period: .*\((\d{1,9}) episodes`)
	summaryLine = regexp.MustCompile(`(Total Savings|Average Wait Time|Jobs \(Agent\)|Jobs \(Baseline\)): *(` + figure + `)`)
	colour      = regexp.MustCompile("\x1b\\[[0-9;]*m")
)

// Read emits a run for each episode of a log.
func Read(in *scan.Input, scope Scope, all bool) error {
	evaluations := []*evaluation{newEvaluation()}
	err := source.Blocks(in.Content, in.File.Limits, func(block []byte, first int) error {
		for line, raw := range clues.Lines(source.PlainSpaces(block), first) {
			text, l := colour.ReplaceAllString(source.ToUTF8(string(raw)), ""), evaluations[len(evaluations)-1]
			e, err := parseEpisode(text, line)
			// Logs that were joined count their episodes from 1 again.
			if len(l.episodes) > 0 && (promise.MatchString(text) || e != nil && e.number <= l.lastSeen) {
				l = newEvaluation()
				evaluations = append(evaluations, l)
			}
			if e != nil && len(l.episodes) > 0 && e.lacksFieldsOf(l.episodes[0]) {
				err = errCutShort
			}
			switch {
			case err != nil:
				l.lastSeen++
				in.Problem(line, "%v", err)
			case e != nil:
				l.episodes, l.lastSeen = append(l.episodes, e), e.number
			default:
				l.readSummary(text)
			}
		}
		return nil
	})
	found := false
	for _, l := range evaluations {
		if err == nil && len(l.episodes) > 0 {
			found, err = true, l.emit(in, scope, all)
		}
	}
	if err == nil && !found && evaluations[0].lastSeen == 0 {
		return scan.NotResult("it holds no powersched episode")
	}
	return err
}

func (l *evaluation) readSummary(text string) {
	if parts := promise.FindStringSubmatch(text); parts != nil {
		l.promised = int(parseNumber(parts[1]))
	}
	parts := summaryLine.FindStringSubmatch(text)
	if parts == nil {
		return
	}
	// The agent's figure comes before the baseline's, and the plain baseline's before the other's.
	targets := map[string][]*float64{
		"Total Savings": {&l.totalSavings}, "Average Wait Time": {&l.agentWait, &l.baselineWait},
		"Jobs (Agent)": {&l.agentDropped}, "Jobs (Baseline)": {&l.baselineDropped},
	}
	for _, target := range targets[parts[1]] {
		if math.IsNaN(*target) {
			*target = parseNumber(oneValue.FindString(strings.TrimSpace(parts[2])))
			return
		}
	}
}
