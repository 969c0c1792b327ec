package diff

import (
	"cmp"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A caseComparison is the comparison of one case with the base.
type caseComparison struct {
	// template holds what all the diffs of the two sides share.
	template    record.Diff
	base, other Side
	options     *Options
	metrics     *metricRules
	// sideKey is the key whose values are the sides. It is "" if they are whole inputs.
	sideKey string
	// baseDoubt says why the base may be the wrong side, or is "".
	baseDoubt string
	// accepted matches the keys in which the user lets the sides differ.
	accepted *dataset.Patterns
	// overlooked are the config keys that the sides are not matched on.
	overlooked differences
	// inConfig are the overlooked differences that are worth telling.
	inConfig differences

	configs  []*configComparison
	measured []*comparison
	// differences are those worth telling, in any configuration.
	differences differences
	skips       skips
}

// A configComparison is one configuration on both sides.
type configComparison struct {
	config      record.Fields
	base, other sideOfConfig
	// flags, the keys in which the sides differ, and the two reasons go to each comparison of the configuration.
	differs       []string
	flags         []record.Flag
	unlike, doubt string
}

// A sideOfConfig is what one side has of one configuration.
type sideOfConfig struct {
	stats          []*record.Stat
	requests, runs outcome.Tally
	// mostRuns is the most runs that any metric has.
	mostRuns int
}

func newSideOfConfig(stats []*record.Stat, failed []*record.Run) sideOfConfig {
	stats = lists.Filter(stats, func(s *record.Stat) bool { return s != nil })
	side := sideOfConfig{stats: stats, requests: outcome.Requests(stats, failed), runs: outcome.Runs(stats, failed)}
	for _, stat := range stats {
		side.mostRuns = max(side.mostRuns, stat.N)
	}
	return side
}

// compareCase measures each wanted metric of one case.
func compareCase(sides Sides, other Side, metrics *metricRules, options *Options) (*caseComparison, error) {
	c := &caseComparison{
		template:   record.Diff{By: sides.By, Base: sides.Base.Name, Case: other.Name, Margin: options.Margin},
		base:       sides.Base,
		other:      other,
		sideKey:    sides.key,
		baseDoubt:  sides.baseDoubt(),
		options:    options,
		metrics:    metrics,
		accepted:   dataset.NewPatterns(options.Accept),
		overlooked: overlookedKeys(sides.Base.Stats, other.Stats),
	}
	c.inConfig = c.news(c.overlooked.real())
	c.differences = c.inConfig

	unitKeys := differingUnitKeys(c.base.Stats, c.other.Stats, c.overlooked.keys())
	c.base.Stats = withUnitsOf(unitKeys, c.base.Stats)
	c.other.Stats = withUnitsOf(unitKeys, c.other.Stats)

	unmatched := slices.Concat(c.overlooked.keys(), unitKeys)
	pairs, err := match(c.base.Stats, c.other.Stats, unmatched)
	if err != nil {
		return nil, err
	}
	c.skips = matchSkips(c.base.Failed, c.other.Failed, unmatched)
	return c, c.measure(pairs, c.compareConfigs(pairs))
}

// compareConfigs compares all but the values of each configuration, and returns the result for each pair.
func (c *caseComparison) compareConfigs(pairs []*pair) map[*pair]*configComparison {
	failedInBase := settings.NewIndex(outcome.Failed(c.base.Failed))
	failedInOther := settings.NewIndex(outcome.Failed(c.other.Failed))

	configOfPair := make(map[*pair]*configComparison, len(pairs))
	for _, same := range lists.Partition(pairs, func(p *pair) string { return settings.Key(p.config) }) {
		shared := same[0].config
		config := &configComparison{
			config: shared,
			base:   newSideOfConfig(lists.Map(same, baseOf), failedInBase.Of(shared)),
			other:  newSideOfConfig(lists.Map(same, otherOf), failedInOther.Of(shared)),
		}
		c.checkAlike(config, same)
		c.checkFailures(config, same)

		c.configs = append(c.configs, config)
		for _, p := range same {
			configOfPair[p] = config
		}
	}
	return configOfPair
}

// measure makes a comparison of each pair whose metric is wanted.
func (c *caseComparison) measure(pairs []*pair, configOfPair map[*pair]*configComparison) error {
	for _, p := range pairs {
		stat := p.either()
		better, err := c.metrics.direction(stat)
		if err != nil {
			return err
		}
		if !c.metrics.wanted.Selects(stat.Metric) {
			continue
		}

		config := configOfPair[p]
		measured := newComparison(p, c.template)
		measured.Better = better
		measured.Flags = append(measured.Flags, config.flags...)
		measured.Differs = config.differs
		measured.isAcceptedSetting = c.accepted.Matches(stat.Metric) && c.isNumericSetting(p)
		measured.unlike = config.unlike
		measured.doubt = cmp.Or(
			c.baseDoubt,
			config.doubt,
			incompleteDoubt(measured),
			mixedDoubt(p, measured),
			config.lostValuesDoubt(p),
		)
		c.measured = append(c.measured, measured)
	}
	return nil
}

func baseOf(p *pair) *record.Stat { return p.base }

func otherOf(p *pair) *record.Stat { return p.other }

// skips are the runs that were left out on purpose.
type skips struct {
	bothSides, oneSide []*record.Run
}

// matchSkips finds which of the skipped runs have a partner, but for the keys that are not matched on.
func matchSkips(base, other []*record.Run, unmatched []string) skips {
	leftOut := settings.NewKeySet(unmatched)
	keyOf := func(run *record.Run) string { return settings.Key(settings.Without(run.Config, leftOut)) }

	inBase := map[string]bool{}
	for _, run := range outcome.Skipped(base) {
		inBase[keyOf(run)] = true
	}
	inOther := map[string]bool{}
	for _, run := range outcome.Skipped(other) {
		inOther[keyOf(run)] = true
	}

	var found skips
	for _, run := range outcome.Skipped(slices.Concat(base, other)) {
		if inBase[keyOf(run)] && inOther[keyOf(run)] {
			found.bothSides = append(found.bothSides, run)
		} else {
			found.oneSide = append(found.oneSide, run)
		}
	}
	return found
}
