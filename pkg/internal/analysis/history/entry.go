package history

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// An entry is what a history needs of one run. A history may have a million,
// so they share all that they have in common.
type entry struct {
	// config lacks the key by, of which at is the value. Both are empty if the run has no such key.
	config *fields
	by     string
	at     record.Value
	meta   *fields

	metrics *metricList
	values  []float64

	run    string
	source string
	// micros is the time in microseconds since 1970, or 0 if that is unknown.
	micros int64
	// position counts the entries of the input, from 0.
	position int
	inOrder  bool
	// trouble is nil for a run in which nothing went wrong.
	trouble *trouble

	// point is set once the runs have been gathered. It stays nil for a run that has no place in time.
	point *point
}

// fields are settings that many entries share, and which can be compared by their address.
type fields struct {
	record.Fields
	// index is nil unless they are very many. Each run may have meta of its own, and an index takes much memory.
	index *settings.IndexedMap[record.Value]
}

// Get returns the value of a key, or an absent one.
func (f *fields) Get(key string) record.Value {
	if f.index != nil {
		return f.index.Get(key)
	}
	return f.Fields.Get(key)
}

// A metric is one quantity that a run measured.
type metric struct {
	name, unit, better string
	ungraded           bool
	// inferred says that only its type told it from a setting.
	inferred bool
}

// A metricList names the values of the entries that share it.
type metricList struct{ list []metric }

// trouble is what went wrong in a run.
type trouble struct {
	failed           bool
	reason           string
	requests, errors int
	flags            []record.Flag
}

func (e *entry) failed() bool { return e.trouble != nil && e.trouble.failed }

// get returns the value of a key in the config, or else in the meta.
func (e *entry) get(key string) record.Value {
	if key == e.by {
		return e.at
	}
	return cmp.Or(e.config.Get(key), e.meta.Get(key))
}

// A Collector takes runs, groups and stats, and gives their histories.
type Collector struct {
	options Options
	// namedKeys are those that the options name.
	namedKeys []string

	entries []*entry
	stats   []*record.Stat
	// roles holds the roles that any run declares.
	roles map[string]string
	// namesCommit has every key that was seen, and says whether it is named as a commit.
	namesCommit map[string]bool
	*pool
}

// New returns an empty Collector.
func New(options Options) *Collector {
	return &Collector{
		options:     options,
		roles:       map[string]string{},
		namesCommit: map[string]bool{},
		pool:        newPool(),
		namedKeys:   slices.Concat([]string{options.By, options.Order}, options.Also, options.Ignore),
	}
}

// Take takes a record, and reports whether it goes into the histories. The caller should pass on one that does
// not, such as a failed run. A run may be overwritten once Take returns.
func (c *Collector) Take(rec record.Record) bool {
	switch rec := rec.(type) {
	case *record.Run:
		c.addRun(rec)
		return dataset.Usable(rec)
	case *record.Group:
		c.addGroup(rec)
	case *record.Stat:
		c.stats = append(c.stats, rec)
	default:
		return false
	}
	return true
}

// IsEmpty reports whether no run, group or stat was taken, not even a failed one.
func (c *Collector) IsEmpty() bool { return len(c.entries)+len(c.stats) == 0 }

func (c *Collector) addGroup(saved *record.Group) {
	for run := range group.Ungroup(saved) {
		c.addRun(run)
	}
}

// addStats waits for the end of the input, since the metrics of one run are spread over several stats.
func (c *Collector) addStats() {
	for _, joined := range cv.Join(c.stats) {
		c.addGroup(joined.Group)
	}
}

func (c *Collector) addRun(run *record.Run) {
	// A benchmark that was skipped on purpose has not failed. It only has no point.
	if run.Skipped {
		return
	}
	run = c.withNamedKeys(run)
	c.learnKeys(run)

	e := &entry{
		meta:     c.share(run.Meta),
		run:      strings.Clone(run.Run),
		source:   c.shareText(run.Source),
		micros:   c.microsOf(run.Time),
		position: len(c.entries),
		inOrder:  run.InOrder,
		trouble:  troubleOf(run),
	}

	config := run.Config
	if key := c.pointKey(run); key != "" {
		e.by = c.shareText(key)
		e.at = c.shareValue(cmp.Or(config.Get(key), run.Meta.Get(key)))
		config = withoutPoint(run, key, e.at)
	}
	if e.failed() {
		// bx-group gives a failed run the keys that it inferred, and the others come without them.
		config = settings.WithoutRole(config, run.Roles, record.RoleFromName)
	} else {
		e.metrics = c.shareMetrics(run)
		e.values = lists.Map(run.Metrics, func(m record.Entry[float64]) float64 { return m.Value })
	}
	e.config = c.share(config)

	c.entries = append(c.entries, e)
}

// withNamedKeys moves into the config the numbers of a plain record that the user has named as keys.
func (c *Collector) withNamedKeys(run *record.Run) *record.Run {
	if !run.Inferred {
		return run
	}

	for _, key := range c.namedKeys {
		value, isMetric := run.Metrics.Lookup(key)
		if !isMetric {
			continue
		}

		run = new(*run)
		run.Metrics = run.Metrics.Without(key)
		run.Config = slices.Clone(run.Config)
		run.Config.Set(key, record.Number(value))
	}
	return run
}

func troubleOf(run *record.Run) *trouble {
	failed := !dataset.Usable(run)
	if !failed && run.Requests == 0 && run.Errors == 0 && len(run.Flags) == 0 {
		return nil
	}
	return &trouble{
		failed:   failed,
		reason:   strings.Clone(run.Reason),
		requests: run.Requests,
		errors:   run.Errors,
		flags:    slices.Clone(run.Flags),
	}
}

func (c *Collector) learnKeys(run *record.Run) {
	for _, list := range [...]record.Fields{run.Config, run.Meta} {
		for _, field := range list {
			if _, known := c.namesCommit[field.Key]; !known {
				c.namesCommit[strings.Clone(field.Key)] = isCommitKey(field.Key)
			}
		}
	}
	for _, role := range run.Roles {
		if role.Value > c.roles[role.Key] && role.Value != record.RoleFromName {
			c.roles[strings.Clone(role.Key)] = strings.Clone(role.Value)
		}
	}
}

// checkKeys returns an error if the user named a key that no run has.
func (c *Collector) checkKeys() error {
	named := slices.Clone(c.options.Also)

	// Where there are several files, a key to ignore may be one that only their names hold.
	if !slices.ContainsFunc(c.entries, func(e *entry) bool { return e.source != c.entries[0].source }) {
		named = append(named, c.options.Ignore...)
	}
	if c.options.By != "" && c.options.By != record.ByRun && !isDayKey(c.options.By) {
		named = append(named, c.options.By)
	}
	if c.options.Order != "" && c.options.Order != record.OrderInput {
		named = append(named, c.options.Order)
	}

	for _, key := range named {
		if _, known := c.namesCommit[key]; !known {
			return phrase.Unknown("key", key, slices.Sorted(maps.Keys(c.namesCommit)))
		}
	}
	return nil
}

// pointKey returns the key that names the run's point, or "" if it has none.
func (c *Collector) pointKey(run *record.Run) string {
	wanted := cmp.Or(c.options.By, commitKey)
	if !run.Config.Get(wanted).Absent() || !run.Meta.Get(wanted).Absent() {
		return wanted
	}
	if c.options.By != "" {
		return ""
	}

	for _, list := range [...]record.Fields{run.Config, run.Meta} {
		for _, field := range list {
			if c.namesCommit[field.Key] && !field.Value.Absent() {
				return field.Key
			}
		}
	}
	return ""
}

// withoutPoint returns a run's config without the key of its point. A command that
// holds the point's value, as "builds/3f2a9c1/app" does, gets "{key}" in its place.
func withoutPoint(run *record.Run, key string, at record.Value) record.Fields {
	config := settings.Along(run.Config, run.NamePattern, key)

	name := config.Get(settings.NameKey).String()
	if len(at.String()) >= shortHashLength && strings.Contains(name, at.String()) {
		config.Set(settings.NameKey, record.Text(strings.ReplaceAll(name, at.String(), "{"+key+"}")))
	}
	return config
}
