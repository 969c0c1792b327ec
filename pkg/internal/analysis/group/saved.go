package group

import (
	"slices"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Saved groups and stats give what their runs would give. Most streams come from one
// bx-group and are right as they are, so this file decides whether to group them
// again; reload.go turns them back into runs.

// AddSaved takes a group or a stat.
func (g *Grouper) AddSaved(rec record.Record) {
	g.saved = append(g.saved, rec)
}

// Untouched returns, after [Grouper.Groups], the saved records for which none of those groups stands.
func (g *Grouper) Untouched() []record.Record { return g.saved }

// Regrouped reports, after [Grouper.Groups], whether saved records were grouped again.
func (g *Grouper) Regrouped() bool { return g.regrouped }

// NewFlags returns the flags of those of the groups that were made here. The filter
// that made a saved group has told its flags already.
func (g *Grouper) NewFlags(groups []*record.Group) []record.Flag {
	var flags []record.Flag
	for _, group := range groups {
		if !g.restored[group] {
			flags = append(flags, group.Flags...)
		}
	}
	return flags
}

// A savedHead is what groups and stats alike tell of their runs.
type savedHead struct {
	config record.Fields
	meta   record.Fields
	runs   []record.RunRef
	// metric is "" for a group, which holds all the metrics.
	metric string
	// found lists the keys that were inferred, and inference is the message that told of it.
	found     []string
	inference string
	// hasChosen says that the user named one of the found keys, whose values may depend on the other runs.
	hasChosen bool
}

func headOf(rec record.Record) savedHead {
	var head savedHead
	var grouping *record.Grouping
	var flags []record.Flag
	switch rec := rec.(type) {
	case *record.Group:
		head = savedHead{config: rec.Config, meta: rec.Meta, runs: rec.Runs}
		grouping = rec.Grouping
		flags = rec.Flags
	case *record.Stat:
		head = savedHead{config: rec.Config, meta: rec.Meta, runs: rec.Runs, metric: rec.Metric}
		grouping = rec.Grouping
		flags = rec.Flags
	}

	if grouping != nil {
		head.found = grouping.Found
		head.hasChosen = len(grouping.Also) > 0
	}
	head.inference = inferenceIn(flags)
	return head
}

// inferenceIn returns the message of the inferred flag, or "". All the records of one grouping have the same.
func inferenceIn(flags []record.Flag) string {
	for _, flag := range flags {
		if flag.Type == record.FlagInferred {
			return flag.Message
		}
	}
	return ""
}

// ownKey identifies the config that the runs had before any key was inferred.
func (h savedHead) ownKey() string {
	return settings.Key(h.config, h.found...)
}

func (g *Grouper) regroupIfNeeded() {
	if len(g.saved) == 0 {
		return
	}

	heads := lists.Map(g.saved, headOf)
	if g.optionsActOn(heads) || g.anyMeet(heads) || g.failedRunsLackKeys(heads) {
		g.regroup()
	}
}

// optionsActOn reports whether the options may change the saved records.
func (g *Grouper) optionsActOn(heads []savedHead) bool {
	if g.options.reshapes() {
		return true
	}

	for _, key := range g.options.Also {
		inConfig := func(h savedHead) bool { return !h.config.Get(key).Absent() }
		inMeta := func(h savedHead) bool { return !inConfig(h) && h.hasInMeta(key) }
		if !slices.ContainsFunc(heads, inConfig) || slices.ContainsFunc(heads, inMeta) {
			return true
		}
	}
	return false
}

// reshapes reports whether the options may change any group, whatever keys it has.
func (o *Options) reshapes() bool {
	return len(o.By) > 0 || len(o.Ignore) > 0 || o.Split || o.NoInfer
}

func (h savedHead) hasInMeta(key string) bool {
	return !h.meta.Get(key).Absent() || slices.ContainsFunc(h.runs, func(ref record.RunRef) bool {
		return ref.Meta != nil && !ref.Meta.Get(key).Absent()
	})
}

// anyMeet reports whether the runs of a saved record may be repeats of others in the input.
func (g *Grouper) anyMeet(heads []savedHead) bool {
	for _, alike := range lists.Partition(heads, savedHead.ownKey) {
		hasRuns := g.buckets[alike[0].ownKey()] != nil
		inferredApart := slices.ContainsFunc(alike, func(h savedHead) bool {
			return h.inference != alike[0].inference || h.hasChosen
		})
		if hasRuns || inferredApart {
			return true
		}
	}

	for _, same := range lists.Partition(heads, func(h savedHead) string { return settings.Key(h.config) }) {
		metrics := lists.Distinct(lists.Map(same, func(h savedHead) string { return h.metric }))
		overlap := len(metrics) < len(same) || (len(same) > 1 && slices.Contains(metrics, ""))
		// The runs do not have the labels and lengths that the user named yet.
		withoutChosen := settings.Key(same[0].config, g.options.Also...)
		if overlap || g.buckets[settings.Key(same[0].config)] != nil || g.buckets[withoutChosen] != nil {
			return true
		}
	}
	return false
}

// failedRunsLackKeys reports whether a failed run may belong to a setup that only inference can tell.
func (g *Grouper) failedRunsLackKeys(heads []savedHead) bool {
	unplaced := map[string]bool{}
	for _, run := range g.failed {
		if run.Source != "" && !hasKeysFromNames(run) {
			unplaced[settings.Key(run.Config)] = true
		}
	}

	// A record without meta may be from a release that inferred nothing, and then stays as it is.
	return len(unplaced) > 0 && slices.ContainsFunc(heads, func(h savedHead) bool {
		return len(h.found) > 0 || (len(h.meta) > 0 && unplaced[h.ownKey()])
	})
}

// regroup turns all the saved records back into runs.
func (g *Grouper) regroup() {
	var stats []*record.Stat
	for _, rec := range g.saved {
		switch rec := rec.(type) {
		case *record.Group:
			g.reload(&savedGroup{Group: rec})
		case *record.Stat:
			stats = append(stats, rec)
		}
	}
	for _, joined := range cv.Join(stats) {
		g.reload(&savedGroup{Group: joined.Group, stats: joined.Stats})
	}

	g.regrouped = g.regrouped || len(g.saved) > 0
	g.saved = nil
}

// isUnchanged reports whether a bucket is just one saved group again.
func (g *Grouper) isUnchanged(b *bucket) bool {
	if len(b.origins) == 0 || b.origins[0].saved == nil || g.options.reshapes() {
		return false
	}

	saved := b.origins[0].saved
	hasOthers := slices.ContainsFunc(b.origins, func(from *origin) bool { return from.saved != saved })
	hasCopies := slices.ContainsFunc(b.origins, func(from *origin) bool { return len(g.options.copyFlags[from]) > 0 })
	if hasOthers || hasCopies || len(b.order) != saved.runCount {
		return false
	}
	sameConfig := settings.Key(b.config) == settings.Key(saved.Config)
	return sameConfig && inferenceIn(saved.Flags) == inferenceIn(g.inference.flagsFor(b))
}

// restore gives back a saved group as it came. Stats go back among the untouched records.
func (g *Grouper) restore(saved *savedGroup) []*record.Group {
	if saved.stats == nil {
		g.restored[saved.Group] = true
		return []*record.Group{saved.Group}
	}
	for _, stat := range saved.stats {
		g.saved = append(g.saved, stat)
	}
	return nil
}
