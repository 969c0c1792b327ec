package diff

import (
	"cmp"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/limit"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A contest is the sides that were measured with one combination of the other settings.
type contest struct {
	config record.Fields
	// metric is what the candidates are ranked by.
	metric     string
	candidates []*candidate
	// leader is the best candidate, and rivals are the others. A leader that
	// is alone has one empty rival, so that its values still get into diffs.
	leader *candidate
	rivals []*candidate
}

// A candidate is one configuration of one side.
type candidate struct {
	Side
	// stat is that of the contest's metric. It is nil if the candidate lacks that.
	stat *record.Stat
	// values are those of stat, in the unit that the whole contest uses.
	values []float64
	limits []record.Limit
	// obstacle says why the candidate cannot win. It is "" if it can.
	obstacle string
	// comparison is with the leader.
	comparison *caseComparison
}

// contestsOf parts the sides by their other settings. It leaves out the contests in which none has the metric.
func contestsOf(sides Sides, metric string) []*contest {
	all := sides.all()
	following := settings.NewKeySet(keysThatFollow(all, sides.key))

	var candidates []*candidate
	for _, side := range all {
		failed := settings.NewIndex(outcome.Failed(side.Failed))
		byConfig := lists.Partition(side.Stats, func(s *record.Stat) string { return settings.Key(s.Config) })
		for _, same := range byConfig {
			own := Side{Name: side.Name, Stats: same, Failed: failed.Of(same[0].Config)}
			candidates = append(candidates, newCandidate(own, metric))
		}
	}

	var contests []*contest
	otherSettings := func(c *candidate) record.Fields { return settings.Without(c.Stats[0].Config, following) }
	contestOf := func(c *candidate) string { return settings.Key(otherSettings(c)) }
	for _, same := range lists.Partition(candidates, contestOf) {
		if slices.ContainsFunc(same, (*candidate).hasMetric) {
			config := otherSettings(same[0])
			contests = append(contests, &contest{config: config, metric: metric, candidates: same})
		}
	}

	slices.SortStableFunc(contests, func(a, b *contest) int { return settings.Compare(a.config, b.config) })
	return contests
}

func newCandidate(side Side, metric string) *candidate {
	c := &candidate{Side: side}
	index := slices.IndexFunc(side.Stats, func(s *record.Stat) bool { return s.Metric == metric && s.Mean != nil })
	if index >= 0 {
		c.stat = side.Stats[index]
	}
	return c
}

func (c *candidate) hasMetric() bool { return c.stat != nil }

func (c *candidate) hasValues() bool { return len(c.values) > 0 }

func (c *candidate) canWin() bool { return c.hasValues() && c.obstacle == "" }

// keysThatFollow finds the keys that change along with the sides, and so are no other settings. One kind restates
// the side, as a run's title may its concurrency. The other is part of what is under test, as a backend may be
// of a variant. Nothing is part of a load, though: a model that was tried at other loads is still another model.
func keysThatFollow(sides []Side, sideKey string) []string {
	statsBySide := lists.Map(sides, func(side Side) []*record.Stat { return side.Stats })
	all := slices.Concat(statsBySide...)
	if len(all) == 0 {
		return nil
	}

	roles := settings.Indexed(settings.MergeRoles(all, rolesOf))
	isSubject := func(key string) bool { return kindOfKey(key, roles.Get(key), key == all[0].Axis) == subjectKey }
	comparesSubjects := sideKey == "" || isSubject(sideKey)

	configs := lists.Map(all, configOf)
	differing := lists.Set(settings.Differing(configs))
	ofSides := tablesOf(statsBySide...)

	var following []string
	for _, key := range settings.Keys(configs) {
		sharesValue, variesInSide := spreadOfKey(ofSides, key)
		isPartOfSide := comparesSubjects && isSubject(key) && !variesInSide && differing[key]
		if sharesValue && !isPartOfSide {
			continue
		}

		if !ofSides.need(key) {
			following = append(following, key)
			ofSides.drop(key)
		}
	}
	return following
}

// spreadOfKey reports whether two sides share a value of the key, and whether one side has several.
func spreadOfKey(sides tables, key string) (sharesValue, variesInSide bool) {
	seen := map[string]bool{}
	for _, side := range sides {
		values := side.Texts(key)
		variesInSide = variesInSide || len(values) > 1
		for _, value := range values {
			sharesValue = sharesValue || seen[value]
			seen[value] = true
		}
	}
	return sharesValue, variesInSide
}

// rank finds what keeps each candidate from winning, and chooses the leader.
// If none can win, the leader is the one that would otherwise have won.
func (c *contest) rank(goal Goal, metrics *metricRules, options *Options) error {
	first := lists.Filter(c.candidates, (*candidate).hasMetric)[0].stat
	better, err := metrics.direction(first)
	if err != nil {
		return err
	}
	if better == "" {
		return unknownDirection(c.metric)
	}

	tolerance := outcome.Tolerance{MaxFailures: options.MaxFailures, Accepted: dataset.NewPatterns(options.Accept)}
	for _, one := range c.candidates {
		one.values, _ = valuesIn(one.stat, first.Unit) // there are none if the units differ in kind
		for _, l := range goal.Limits {
			one.limits = append(one.limits, limit.Check(l, one.Stats, false))
		}
		one.obstacle = one.findObstacle(c.metric, tolerance)
	}

	field := lists.Filter(c.candidates, (*candidate).canWin)
	if len(field) == 0 {
		field = lists.Filter(c.candidates, (*candidate).hasValues)
	}
	c.leader = bestOf(field, better)

	c.rivals = lists.Filter(c.candidates, func(one *candidate) bool { return one != c.leader })
	if len(c.rivals) == 0 {
		c.rivals = []*candidate{{}}
	}
	return nil
}

func (c *candidate) findObstacle(metric string, tolerance outcome.Tolerance) string {
	switch {
	case !c.hasMetric():
		return metric + " is missing"
	case !c.hasValues():
		return "the unit of " + metric + " cannot be converted to that of the others"
	}

	for _, l := range c.limits {
		if l.Broken() {
			return l.Reason + ", which breaks " + l.String()
		}
	}
	for _, l := range c.limits {
		if l.Met == nil {
			return l.Reason
		}
	}

	if doubts := tolerance.Doubts(c.Stats, c.Failed); len(doubts) > 0 {
		return doubts[0]
	}
	return ""
}

// bestOf ranks as the tests compare: by the geometric mean, unless some value has no logarithm.
func bestOf(field []*candidate, better string) *candidate {
	allPositive := !slices.ContainsFunc(field, func(c *candidate) bool { return slices.Min(c.values) <= 0 })
	score := func(c *candidate) float64 {
		if !allPositive {
			return stats.Mean(c.values)
		}
		logs, _ := stats.Logs(c.values)
		return stats.Mean(logs)
	}

	byScore := func(a, b *candidate) int { return cmp.Compare(score(a), score(b)) }
	if better == record.Higher {
		return slices.MaxFunc(field, byScore)
	}
	return slices.MinFunc(field, byScore)
}

// compare measures each rival against the leader.
func (c *contest) compare(sides Sides, metrics *metricRules, options *Options) error {
	sides.Base = c.leader.Side
	for _, rival := range c.rivals {
		compared, err := compareCase(sides, rival.Side, metrics, options)
		if err != nil {
			return err
		}
		rival.comparison = compared

		// Two sides may share keys that a third does not, but all the diffs of a contest have one config.
		for _, one := range compared.measured {
			one.Config = c.config
			one.Limits = rival.limits
		}
	}
	return nil
}
