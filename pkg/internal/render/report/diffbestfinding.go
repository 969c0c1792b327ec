package report

import (
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// finding names the best, says how sure that is, and what the limits cost.
func (v *bestView) finding() document.Line {
	var line document.Line
	first := v.contests[0]
	switch {
	case len(v.contests) == 1:
		line = sentences(v.leaderLine(first), v.leadLine(first)).ThenApart(v.excludedLine(first))
	case hasRivals(first):
		line = v.tallyLine()
	default:
		line = document.Bold("Nothing can be ranked").Then(
			": no two values of %s were run with the same other settings. "+
				"Name another key with `--by`, or leave a setting out with `bx-group --ignore`.", v.sides.heading())
	}
	return line.ThenApart(sentences(v.loneLine(), trustLine(v.diffs)))
}

// goal gives a phrase such as "highest throughput that keeps ttft under 1 s".
func (v *bestView) goal() string {
	text := "best " + v.metric
	if ranked := v.contests[0].Leader.Ranked(); ranked != nil {
		text = superlative(dataset.Measure{Better: ranked.Better}) + " " + v.metric
	}
	if len(v.limits) > 0 {
		text += " that keeps " + v.limitNames()
	}
	return text
}

func (v *bestView) limitNames() string {
	return phrase.List(lists.Map(v.limits, limitText), len(v.limits))
}

// withValue follows a line with a side's value, if that is known.
func (v *bestView) withValue(line document.Line, side *dataset.Candidate) document.Line {
	value, _ := v.valueOf(side, v.metric)
	if value == nil {
		return line
	}
	return line.Then(", with %s", v.values[v.metric].quantity(*value))
}

func (v *bestView) leaderLine(contest *dataset.Contest) document.Line {
	leader := contest.Leader
	name := v.sides.inSentence(leader.Name)
	if contest.Outcome() != record.OutcomeNone {
		return v.withValue(document.Bold(name).Then(" has the %s", v.goal()), leader).Then(".")
	}

	line := document.Bold(fmt.Sprintf("No %s can win.", v.sides.heading()))
	if v.allBreakLimits(contest) {
		line = document.Bold(fmt.Sprintf("No %s keeps %s.", v.sides.heading(), v.limitNames()))
	}
	return sentences(line, v.hinderedLine(leader))
}

func (v *bestView) allBreakLimits(contest *dataset.Contest) bool {
	return len(lists.Filter(contest.Candidates, breaksLimit)) == len(contest.Candidates)
}

func breaksLimit(side *dataset.Candidate) bool {
	return slices.ContainsFunc(side.Limits, record.Limit.Broken)
}

// leadLine says how sure the lead is.
func (v *bestView) leadLine(contest *dataset.Contest) document.Line {
	rivals := contenders(contest)
	switch {
	case contest.Outcome() == record.OutcomeNone:
		return nil
	case len(contest.Candidates) == 1:
		return document.Say("There is no other %s to compare it with.", v.sides.heading())
	case len(rivals) == 0:
		return document.Say("No other can win.")
	}

	var line document.Line
	if contest.Outcome() == record.OutcomeSole {
		line = document.Say("That lead is beyond the noise.")
	}
	if tied := contest.With(record.StandingTied); len(tied) > 0 {
		line = document.Bold("It cannot be told from " + v.list(tied) + ".")
	}
	line = sentences(line, v.untestedLine(contest))

	// A selection may have left out the metric, and then the order of the rivals is unknown.
	next := rivals[0]
	ranked := next.Ranked()
	if ranked == nil {
		return line
	}

	line = v.withValue(line.Then(" The next is %s", v.sides.of(next.Name)), next)
	if ranked.Change != nil {
		line = line.Then(" (%s)", phrase.Signed(*ranked.Change))
	}
	return line.Then(".")
}

// contenders returns the rivals that could have won, the best first.
func contenders(contest *dataset.Contest) []*dataset.Candidate {
	return contest.With(record.StandingBehind, record.StandingTied, record.StandingUntested)
}

func (v *bestView) untestedLine(contest *dataset.Contest) document.Line {
	open := contest.With(record.StandingUntested)
	switch {
	case len(open) == 0:
		return nil
	case len(open) < len(contenders(contest)):
		return document.Say("Its lead over %s is untested.", v.list(open))
	case v.hasSingleRuns():
		return document.Say("With one run each, that lead is untested.")
	}
	return document.Say("That lead is untested.")
}

func (v *bestView) hasSingleRuns() bool {
	return !slices.ContainsFunc(v.diffs, func(diff *record.Diff) bool { return diff.BaseN > 1 || diff.N > 1 })
}

// maxSidesListed is how many sides a sentence names.
const maxSidesListed = 8

func (v *bestView) list(sides []*dataset.Candidate) string {
	names := lists.Map(sides, func(side *dataset.Candidate) string { return v.sides.of(side.Name) })
	return phrase.List(names, maxSidesListed)
}

// excludedLine names what broke each limit, and any side that would otherwise lead.
func (v *bestView) excludedLine(contest *dataset.Contest) document.Line {
	if contest.Outcome() == record.OutcomeNone {
		return nil
	}

	var line document.Line
	for _, limit := range v.limits {
		broke := lists.Filter(contest.Candidates, func(side *dataset.Candidate) bool {
			return slices.ContainsFunc(side.Limits, func(own record.Limit) bool {
				return own.Broken() && own.String() == limit.String()
			})
		})
		if len(broke) > 0 {
			line = sentences(line, document.Say("The limit (%s) rules out %s.", limitText(limit), v.list(broke)))
		}
	}

	excluded := contest.With(record.StandingExcluded)
	if len(excluded) > 0 && excluded[0].Loss() < 0 {
		line = sentences(line, v.hinderedLine(excluded[0]))
	}
	return line
}

// hinderedLine tells of a side that has the best value, and cannot win.
func (v *bestView) hinderedLine(side *dataset.Candidate) document.Line {
	line := v.withValue(document.Say("The best value is that of %s", v.sides.inSentence(side.Name)), side)
	if breaksLimit(side) {
		return line.Then(", but it is past a limit.")
	}
	return line.Then(", but %s.", side.Obstacle)
}

// tallyLine is the finding over several contests: which side leads most often, and how sure the leads are.
func (v *bestView) tallyLine() document.Line {
	won := lists.Filter(v.contests, func(c *dataset.Contest) bool { return c.Outcome() != record.OutcomeNone })
	combinations := phrase.Count(len(v.contests), "combination") + " of the other settings"
	if len(won) == 0 {
		return document.Bold(fmt.Sprintf("No %s can win", v.sides.heading())).Then(" in any of %s.", combinations)
	}

	byLeader := partByLeader(won)
	most := byLeader[0]
	line := document.Bold(v.sides.inSentence(most[0].Leader.Name)).
		Then(" has the %s in %d of %s.", v.goal(), len(most), combinations)
	if len(most) < len(v.contests) && len(lists.Filter(most, isTied)) == len(most) {
		ties := phrase.Verb(len(most), "That lead is a tie.", "Those leads are all ties.")
		line = sentences(line, document.Bold(ties))
	}

	others := lists.Map(byLeader[1:], func(same []*dataset.Contest) string {
		return fmt.Sprintf("%s (in %d)", v.sides.of(same[0].Leader.Name), len(same))
	})
	if len(others) > 0 {
		line = line.Then(" The other %s %s.",
			phrase.Verb(len(others), "leader is", "leaders are"), phrase.List(others, maxSidesListed))
	}
	return sentences(line, v.outcomesLine(), v.soleWinsLine(won), v.absencesLine())
}

func isTied(contest *dataset.Contest) bool { return contest.Outcome() == record.OutcomeTied }

// absencesLine counts the contests that lack a side, whose leader may lead only for that reason.
func (v *bestView) absencesLine() document.Line {
	count := len(v.absenceLines())
	if count == 0 {
		return nil
	}
	return document.Say("In %d, not every %s has a result.", count, v.sides.heading())
}

// partByLeader has the side that leads most often first.
func partByLeader(contests []*dataset.Contest) [][]*dataset.Contest {
	parts := lists.Partition(contests, func(c *dataset.Contest) string { return c.Leader.Name.String() })
	slices.SortStableFunc(parts, func(a, b []*dataset.Contest) int { return len(b) - len(a) })
	return parts
}

// soleWinsLine tells whose leads are beyond the noise. It is empty if the sentences before it show that.
func (v *bestView) soleWinsLine(won []*dataset.Contest) document.Line {
	sole := lists.Filter(won, func(c *dataset.Contest) bool { return c.Outcome() == record.OutcomeSole })
	if len(sole) == 0 || len(sole) == len(won) || len(partByLeader(won)) == 1 {
		return nil
	}

	shares := lists.Map(partByLeader(sole), func(same []*dataset.Contest) string {
		return fmt.Sprintf("%d for %s", len(same), v.sides.of(same[0].Leader.Name))
	})
	return document.Say("The leads beyond the noise are %s.", phrase.List(shares, maxSidesListed))
}

// outcomeWords ends a sentence that starts with a count of contests.
var outcomeWords = []struct{ outcome, words string }{
	{outcome: record.OutcomeSole, words: "the lead is beyond the noise"},
	{outcome: record.OutcomeTied, words: "another cannot be told from the leader"},
	{outcome: record.OutcomeUntested, words: "the lead is untested"},
	{outcome: record.OutcomeUnopposed, words: "no other can win"},
	{outcome: record.OutcomeNone, words: "none can win"},
}

func (v *bestView) outcomesLine() document.Line {
	var line document.Line
	for _, kind := range outcomeWords {
		count := len(lists.Filter(v.contests, func(c *dataset.Contest) bool { return c.Outcome() == kind.outcome }))
		switch {
		case count == len(v.contests) && kind.outcome == record.OutcomeUntested && v.hasSingleRuns():
			return document.Say("With one run each, every lead is untested.")
		case count == len(v.contests):
			return document.Say("In each, %s.", kind.words)
		case count > 0:
			line = sentences(line, document.Say("In %d, %s.", count, kind.words))
		}
	}
	return line
}
