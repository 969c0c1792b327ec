package fit

import (
	"cmp"
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// An input is the stats arranged by configuration, with the names that x and y can have.
type input struct {
	configs []*dataset.Point
	keys    []string
	metrics []string
	// numericKeys holds the keys for which some configuration has a number.
	numericKeys map[string]bool
}

func newInput(stats []*record.Stat) *input {
	setups, _ := dataset.Setups(stats)
	configs := dataset.Points(setups)
	return &input{
		configs:     configs,
		keys:        settings.Keys(lists.Map(configs, func(p *dataset.Point) record.Fields { return p.Config })),
		metrics:     dataset.Metrics(stats),
		numericKeys: numericKeysOf(configs),
	}
}

func numericKeysOf(configs []*dataset.Point) map[string]bool {
	numeric := map[string]bool{}
	for _, config := range configs {
		for _, field := range config.Config {
			if _, isNumber := field.Value.Float(); isNumber {
				numeric[field.Key] = true
			}
		}
	}
	return numeric
}

// isNumericKey reports whether some configuration has a number for the key.
func (in *input) isNumericKey(key string) bool {
	return in.numericKeys[key]
}

// hasNumbers reports whether the name is that of a numeric config key or a metric.
func (in *input) hasNumbers(name string) bool {
	return in.isNumericKey(name) || slices.Contains(in.metrics, name)
}

// These are how many names an error offers the user to choose from.
const (
	maxOfferedKeys    = 30
	maxOfferedMetrics = 40
)

// available lists what x and y could be, for the end of an error.
func (in *input) available() string {
	keys := phrase.List(lists.Filter(in.keys, in.isNumericKey), maxOfferedKeys)
	metrics := phrase.List(in.metrics, maxOfferedMetrics)
	return fmt.Sprintf("numeric config keys: %s; metrics: %s", cmp.Or(keys, "none"), metrics)
}

// A sweep is the configurations that one curve goes through. They differ in one key alone.
type sweep struct {
	// config holds the settings that they share, and roles the roles of those.
	config record.Fields
	roles  record.Roles
	// xIsKey says that x is the key in which they differ. Otherwise x is a metric,
	// and they differ in axis, which is "" for a configuration that stands alone.
	xIsKey  bool
	axis    string
	configs []*dataset.Point
}

// sweeps sorts the configurations into one sweep for each curve against x.
func (in *input) sweeps(x string) []*sweep {
	xIsKey := in.isNumericKey(x)
	configs := in.configs
	sweptKey := (*dataset.Point).Axis
	if xIsKey {
		configs = lists.Filter(configs, func(p *dataset.Point) bool { return !p.Config.Get(x).Absent() })
		sweptKey = func(*dataset.Point) string { return x }
	}
	shared := func(p *dataset.Point) record.Fields {
		return settings.Along(p.Config, p.Stats[0].NamePattern, sweptKey(p))
	}
	otherSettings := func(p *dataset.Point) string { return settings.Key(shared(p)) }

	var sweeps []*sweep
	for _, same := range lists.Partition(configs, otherSettings) {
		key := sweptKey(same[0])
		s := &sweep{config: shared(same[0]), xIsKey: xIsKey, configs: same}
		if !xIsKey {
			s.axis = key
		}

		roles := settings.MergeRoles(dataset.StatsOf(same), func(stat *record.Stat) record.Roles { return stat.Roles })
		s.roles = settings.RolesOf(s.config, roles)
		sweeps = append(sweeps, s)
	}
	return sweeps
}

// byMetric returns, for each metric, the sweeps that have it, cut down to the configurations that do.
func byMetric(sweeps []*sweep) map[string][]*sweep {
	having := map[string][]*sweep{}
	for _, whole := range sweeps {
		parts := map[string]*sweep{}
		for _, config := range whole.configs {
			for _, stat := range config.Stats {
				part := parts[stat.Metric]
				if part == nil {
					part = &sweep{config: whole.config, roles: whole.roles, xIsKey: whole.xIsKey, axis: whole.axis}
					parts[stat.Metric] = part
					having[stat.Metric] = append(having[stat.Metric], part)
				}
				part.configs = append(part.configs, config)
			}
		}
	}
	return having
}
