// Package group gathers the runs of each configuration, and says where they may not be repeats.
//
// It takes run records in any order and gives one group record for each
// configuration. The work has four steps:
//
//  1. [Grouper.Add] works out a run's configuration (keys.go), and files its
//     metrics (bucket.go) and all else about it (origin.go) in that
//     configuration's bucket. Saved groups and stats are turned back into runs
//     where they have to be (saved.go).
//  2. infer.go divides the buckets by the settings that the configurations lack:
//     those that the producer wrote (declared.go), those in the names of files
//     and folders (named.go), and the lengths of the work (lengths.go).
//     chosen.go first takes the labels and lengths that the user has named.
//  3. [Grouper.Groups] makes a group of each bucket. draft.go lists the steps in
//     order, and is the place to start reading. The checks that it calls are in
//     lookalikes.go, mixed.go, places.go, doubts.go and parts.go; split.go acts on them.
//  4. hints.go checks plain records across groups, for settings that were taken
//     for metrics and the reverse, and strays.go for text in place of a number.
package group

import (
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parallel"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/stencil"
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
	// NoInfer adds no keys from names or from the settings in meta.
	NoInfer bool
}

// namedKeys returns every key that the options name.
func (o *Options) namedKeys() []string {
	return slices.Concat(o.By, o.Also, o.Ignore)
}

// choosesKeys reports whether runs may be grouped by anything but their own configs.
func (o *Options) choosesKeys() bool {
	return len(o.By)+len(o.Also)+len(o.Ignore) > 0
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
	// lastShape is that of the last run that had one.
	lastShape *shape
	// seats holds what has been worked out for the runs that come again.
	seats stencil.Notes[seat]
	// cells counts the values of all the groups with the missing ones, and values without.
	cells, values int64
	// tooSparse is set once too many are missing.
	tooSparse error

	// failed holds the runs that may not be averaged.
	failed []*record.Run
	// saved holds the groups and stats that were added, and are to be left as they are.
	saved []record.Record
	// regrouped says that all the saved records were turned back into runs.
	regrouped bool
	// restored holds the saved groups that came out of that unchanged.
	restored map[*record.Group]bool
	// inference is nil until the buckets have been divided.
	inference *inference
}

// New returns an empty Grouper.
func New(options Options) *Grouper {
	g := &Grouper{
		options:    newRules(options),
		buckets:    map[string]*bucket{},
		bySpelling: map[string]*bucket{},
		restored:   map[*record.Group]bool{},
	}
	g.keys = newKeyChooser(g.options)
	g.origins = newOriginMaker(g.options)
	return g
}

// Add takes a run that may be averaged with others. The run of a plain object
// may be overwritten once Add returns.
func (g *Grouper) Add(run *record.Run) { g.add(run) }

// add returns where it has put the run.
func (g *Grouper) add(run *record.Run) seat {
	config := g.keys.configOf(run)
	b := g.bucketOf(config)
	from := g.origins.originOf(run, config, b.store)
	g.addRow(b, run, from)
	return seat{bucket: b, shape: b.shape, origin: from}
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
		b = &bucket{config: settings.Clone(config), store: &originStore{}}
		g.buckets[key] = b
	case settings.Compare(config, b.config) < 0:
		// Runs may list the same settings in different orders. The group shows
		// the order that sorts first, whichever run came first.
		b.config = settings.Clone(config)
	}

	g.bySpelling[string(g.spelling)] = b
	return b
}

// Groups returns the groups in natural order. It returns an error if the options name a key
// that no run has, or if the groups would be too sparse. Call it once, after the last record.
func (g *Grouper) Groups() ([]*record.Group, error) {
	if g.inference == nil {
		g.regroupIfNeeded()
	}
	if g.tooSparse != nil {
		return nil, g.tooSparse
	}
	if g.inference == nil {
		g.inference = g.newInference()
		infer(g.inference)
	}
	if len(g.buckets) > 0 {
		if err := g.checkNamed(); err != nil {
			return nil, err
		}
	}

	var groups, inferred []*record.Group
	for _, part := range g.finishAll() {
		if part.unchanged != nil {
			groups = append(groups, g.restore(part.unchanged)...)
		}
		groups = append(groups, part.groups...)
		if part.inferred {
			inferred = append(inferred, part.groups...)
		}
	}
	slices.SortFunc(groups, compareGroups)
	slices.SortFunc(inferred, compareGroups)

	// A family is the groups whose configurations have the same keys.
	families := lists.Partition(inferred, func(group *record.Group) string { return settings.Family(group.Config) })
	for _, family := range families {
		metrics := metricsOf(family)
		flagNumericSettings(family, metrics, g.options)
		flagCounters(family, metrics, g.options)
		flagSplittingKeys(family, g.options)
	}
	flagStrays(inferred)
	return groups, nil
}

// A finishedBucket is what has become of a bucket: groups, or else a saved group that is as it was.
type finishedBucket struct {
	*bucket
	groups    []*record.Group
	unchanged *savedGroup
}

// finishAll finishes the buckets on all cores.
func (g *Grouper) finishAll() []finishedBucket {
	all := lists.Map(g.inference.buckets, func(b *bucket) finishedBucket { return finishedBucket{bucket: b} })
	parallel.Each(all, func(part *finishedBucket) {
		part.describeFailed()
		switch {
		case part.rowCount == 0:
		case g.isUnchanged(part.bucket):
			part.unchanged = part.origins[0].saved
		default:
			part.groups = g.groupsOf(part.bucket)
		}
		part.release()
	})
	return all
}

// groupsOf finishes a bucket, and tells in each of its groups which keys were inferred.
func (g *Grouper) groupsOf(b *bucket) []*record.Group {
	groups := b.groups(g.options)
	for _, group := range groups {
		group.Flags = slices.Insert(group.Flags, 0, g.inference.flagsFor(b)...)
	}
	return groups
}

func compareGroups(a, b *record.Group) int {
	return settings.Compare(a.Config, b.Config)
}
