// Package group gathers the runs of each configuration, and says where they may not be repeats.
//
// It takes run records in any order and gives one group record for each
// configuration. The work has three steps:
//
//  1. [Grouper.Add] works out a run's configuration (keys.go), and files its
//     metrics (bucket.go) and all else about it (origin.go) in that
//     configuration's bucket.
//  2. [Grouper.Groups] makes a group of each bucket. draft.go lists the steps in
//     order, and is the place to start reading. The checks that it calls are in
//     copies.go, mixed.go, places.go and parts.go; split.go acts on them.
//  3. hints.go checks plain records across groups, for settings that were taken
//     for metrics and the reverse.
package group

import (
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Options choose the keys that make a configuration, and what counts as a run.
type Options struct {
	// By replaces the keys of each run's config.
	By []string
	// Also adds keys to the configuration.
	Also []string
	// Ignore takes keys out of the configuration, and silences the warnings about them.
	Ignore []string
	// Pool counts every record, and every repeat within one, as a run of its own.
	Pool bool
	// Split divides each mixed group, and only those, by the keys that its flag recommends.
	Split bool
}

// namedKeys returns every key that the options name.
func (o *Options) namedKeys() []string {
	return slices.Concat(o.By, o.Also, o.Ignore)
}

// names reports whether any of the options names the key.
func (o *Options) names(key string) bool {
	return slices.Contains(o.By, key) || slices.Contains(o.Also, key) || o.ignores(key)
}

func (o *Options) ignores(key string) bool {
	return slices.Contains(o.Ignore, key)
}

// A Grouper takes runs in any order, and gives the same groups whatever the order.
type Grouper struct {
	options *rules
	keys    *keyChooser
	origins *originMaker

	// buckets holds one bucket for each configuration, by its settings.Key.
	buckets map[string]*bucket
	// bySpelling finds the same buckets by a config's fields in the order written,
	// which spares sorting the fields of every run.
	bySpelling map[string]*bucket
	// spelling is a buffer for the keys of bySpelling.
	spelling []byte
}

// New returns an empty Grouper.
func New(options Options) *Grouper {
	g := &Grouper{
		options:    newRules(options),
		buckets:    map[string]*bucket{},
		bySpelling: map[string]*bucket{},
	}
	g.keys = newKeyChooser(g.options)
	g.origins = newOriginMaker(g.options)
	return g
}

// Add takes a run that may be averaged with others. The run of a plain object
// may be overwritten once Add returns.
func (g *Grouper) Add(run *record.Run) {
	config := g.keys.configOf(run)
	from := g.origins.originOf(run, config)
	g.bucketOf(config).add(run, from, g.options)
}

// bucketOf returns the bucket of a configuration, which it makes if there is none yet.
func (g *Grouper) bucketOf(config record.Fields) *bucket {
	g.spelling = settings.AppendSpelling(g.spelling[:0], config)
	b := g.bySpelling[string(g.spelling)]
	if b != nil {
		return b
	}

	key := settings.Key(config)
	b = g.buckets[key]
	switch {
	case b == nil:
		b = &bucket{config: cloneFields(config)}
		g.buckets[key] = b
	case settings.Compare(config, b.config) < 0:
		// Runs may list the same settings in different orders. The group shows
		// the order that sorts first, whichever run came first.
		b.config = cloneFields(config)
	}

	g.bySpelling[string(g.spelling)] = b
	return b
}

// Groups returns the groups in natural order, or an error if the options name a key that no run has.
func (g *Grouper) Groups() ([]*record.Group, error) {
	if len(g.buckets) > 0 {
		if err := g.keys.checkNamed(); err != nil {
			return nil, err
		}
	}

	groups := make([]*record.Group, 0, len(g.buckets))
	var inferred []*record.Group
	for _, b := range g.buckets {
		finished := b.groups(g.options)
		groups = append(groups, finished...)
		if b.inferred {
			inferred = append(inferred, finished...)
		}
	}
	slices.SortFunc(groups, compareGroups)
	slices.SortFunc(inferred, compareGroups)

	// A family is the groups whose configurations have the same keys.
	families := lists.Partition(inferred, func(group *record.Group) string { return settings.Family(group.Config) })
	for _, family := range families {
		flagNumericSettings(family, g.options)
		flagSplittingKeys(family)
	}
	return groups, nil
}

func compareGroups(a, b *record.Group) int {
	return settings.Compare(a.Config, b.Config)
}
