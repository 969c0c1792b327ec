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
}

func newInput(stats []*record.Stat) *input {
	setups, _ := dataset.Setups(stats)
	configs := dataset.Points(setups)
	return &input{
		configs: configs,
		keys:    settings.Keys(lists.Map(configs, func(p *dataset.Point) record.Fields { return p.Config })),
		metrics: dataset.Metrics(stats),
	}
}

// isNumericKey reports whether some configuration has a number for the key.
func (in *input) isNumericKey(key string) bool {
	return slices.ContainsFunc(in.configs, func(p *dataset.Point) bool {
		_, isNumber := p.Config.Get(key).Float()
		return isNumber
	})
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
