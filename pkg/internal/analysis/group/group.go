// Package group gathers the runs of each configuration, and says where they may not be repeats.
package group

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Options choose the keys that make a configuration.
type Options struct {
	// By replaces the config's keys; Also adds to them, and Ignore takes from them.
	By, Also, Ignore []string
	// Pool counts every record, and every repeat within one, as a run of its own.
	Pool bool
	// Split divides each mixed group, and only those, by the keys that its flag recommends.
	Split bool
}

// Named returns every key that the options name.
func (o Options) Named() []string { return slices.Concat(o.By, o.Also, o.Ignore) }

// A Grouper takes runs in any order, and gives the same groups whatever the order.
type Grouper struct {
	options          Options
	buckets, spelled map[string]*bucket
	// known holds the keys that the options could name; it is kept only if they name any.
	known map[string]bool
	// anonymous lets plain objects that agree in all but their metrics share an origin.
	anonymous map[string]*origin
	perRun    map[string]bool

	key, scratch []byte
	fields       record.Fields
}

// New returns an empty Grouper.
func New(options Options) *Grouper {
	g := &Grouper{options: options, buckets: map[string]*bucket{}, spelled: map[string]*bucket{}, anonymous: map[string]*origin{}, perRun: map[string]bool{}}
	if len(options.Named()) > 0 {
		g.known = map[string]bool{}
	}
	return g
}

// Add takes a run that is usable. It keeps no reference to a plain object's run.
func (g *Grouper) Add(run *record.Run) {
	fields := g.configOf(run)
	g.bucketOf(fields).add(run, g.originOf(run, fields), &g.options)
}

// bucketOf looks up the fields as they are spelled first, which spares sorting them.
func (g *Grouper) bucketOf(fields record.Fields) *bucket {
	g.key = settings.AppendSpelling(g.key[:0], fields)
	b := g.spelled[string(g.key)]
	if b != nil {
		return b
	}
	key := settings.Key(fields)
	if b = g.buckets[key]; b == nil {
		b = &bucket{config: cloned(fields)}
		g.buckets[key] = b
	} else if settings.Compare(fields, b.config) < 0 {
		// Of several spellings the least stands, whichever came first.
		b.config = cloned(fields)
	}
	g.spelled[string(g.key)] = b
	return b
}

func (g *Grouper) configOf(run *record.Run) record.Fields {
	if g.known == nil {
		return run.Config
	}
	g.learn(run)
	g.fields = g.fields[:0]
	if len(g.options.By) == 0 {
		g.fields = append(g.fields, run.Config...)
	}
	for _, keys := range [...][]string{g.options.By, g.options.Also} {
		for _, key := range keys {
			g.fields.Set(key, lookUp(run, key))
		}
	}
	g.fields = slices.DeleteFunc(g.fields, func(e record.Entry[record.Value]) bool { return slices.Contains(g.options.Ignore, e.Key) })
	return g.fields
}

func (g *Grouper) learn(run *record.Run) {
	know := func(key string) {
		if !g.known[key] {
			g.known[strings.Clone(key)] = true
		}
	}
	for _, fields := range [...]record.Fields{run.Config, run.Meta} {
		for _, field := range fields {
			know(field.Key)
		}
	}
	if run.Format != "" {
		know("format")
	}
	if run.Inferred {
		for _, metric := range run.Metrics {
			know(metric.Key)
		}
	}
}

// lookUp finds a key among a run's config, its meta, and a plain record's numbers.
func lookUp(run *record.Run, key string) record.Value {
	if value, ok := run.Config.Lookup(key); ok {
		return value
	}
	if value, ok := run.Meta.Lookup(key); ok {
		return value
	}
	if x, ok := run.Metrics.Lookup(key); ok && run.Inferred {
		return record.Number(x)
	}
	if levels, ok := folderLevel(key); ok {
		return record.Text(ancestor(run.Meta.Get("dir").String(), levels))
	}
	if key == "format" {
		return record.Text(run.Format)
	}
	return record.Value{}
}

// cloned copies fields, and lets go of the line that their text is part of.
func cloned(fields record.Fields) record.Fields {
	out := make(record.Fields, len(fields))
	for i, field := range fields {
		out[i] = record.Entry[record.Value]{Key: strings.Clone(field.Key), Value: field.Value.Clone()}
	}
	return out
}

// Groups returns the groups in natural order, or an error if the options name an unknown key.
func (g *Grouper) Groups() ([]*record.Group, error) {
	if err := g.checkKeys(); err != nil {
		return nil, err
	}
	groups := make([]*record.Group, 0, len(g.buckets))
	var inferred []*record.Group
	for _, b := range g.buckets {
		finished := b.groups(&g.options)
		if groups = append(groups, finished...); b.inferred {
			inferred = append(inferred, finished...)
		}
	}
	for _, list := range [...][]*record.Group{groups, inferred} {
		slices.SortFunc(list, func(a, b *record.Group) int { return settings.Compare(a.Config, b.Config) })
	}
	for _, family := range lists.Partition(inferred, func(g *record.Group) string { return settings.Family(g.Config) }) {
		flagNumericSettings(family, &g.options)
		flagSplitters(family)
	}
	return groups, nil
}

func (g *Grouper) checkKeys() error {
	for _, key := range g.options.Named() {
		if _, isFolder := folderLevel(key); len(g.buckets) == 0 || g.known[key] || isFolder && g.known["dir"] {
			continue
		}
		known := make([]string, 0, len(g.known))
		for name := range g.known {
			known = append(known, name)
		}
		return phrase.Unknown("key", key, known)
	}
	return nil
}

func flagf(kind, fix, format string, args ...any) record.Flag {
	return record.Flag{Type: kind, Fix: fix, Message: fmt.Sprintf(format, args...)}
}
