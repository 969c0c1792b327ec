package group

import (
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A failedRun is in no average, but its name and settings are evidence like any other's.
type failedRun struct {
	run  *record.Run
	from *origin
}

// AddFailed takes a run that may not be averaged. [Grouper.Groups] adds the keys that it
// infers to the run's config, so that a configuration whose runs all failed is seen as one.
func (g *Grouper) AddFailed(run *record.Run) {
	g.failed = append(g.failed, run)
}

// attachFailed puts each failed run into the bucket of its configuration, and returns the buckets with any new ones.
func (g *Grouper) attachFailed(buckets []*bucket) []*bucket {
	byConfig := map[string]*bucket{}
	for _, b := range buckets {
		if b.origins != nil {
			byConfig[settings.Key(b.config)] = b
		}
	}

	for _, run := range g.failed {
		// The run keeps the keys that it was given together with the saved groups, as long as those do.
		if hasKeysFromNames(run) && !g.regrouped && len(g.saved) > 0 {
			continue
		}

		own := *run
		own.Config = settings.WithoutRole(run.Config, run.Roles, record.RoleFromName)
		config := g.keys.chosenConfig(&own)

		key := settings.Key(config)
		b := byConfig[key]
		if b == nil {
			b = &bucket{config: slices.Clone(config)}
			byConfig[key] = b
			buckets = append(buckets, b)
		}
		b.addRoles(withoutNameRoles(run.Roles))
		b.failed = append(b.failed, failedRun{run: run, from: g.origins.originOf(&own, config, nil)})
	}
	return buckets
}

// describeFailed gives the bucket's failed runs the keys that were found.
func (b *bucket) describeFailed() {
	for _, failed := range b.failed {
		run := failed.run
		if len(b.found) == 0 && !hasKeysFromNames(run) {
			continue
		}

		run.Config = settings.WithoutRole(run.Config, run.Roles, record.RoleFromName)
		run.Roles = withoutNameRoles(run.Roles)
		for _, key := range b.found {
			run.Config.Set(key, b.config.Get(key))
			if role := b.roleOf(key); role != "" {
				run.Roles.Set(key, role)
			}
		}
	}
}

func hasKeysFromNames(run *record.Run) bool {
	return settings.KeyWithRole(run.Roles, record.RoleFromName) != ""
}

// withoutNameRoles returns a copy of the roles that lacks those of the keys from names.
func withoutNameRoles(roles record.Roles) record.Roles {
	return lists.Filter(roles, func(entry record.Entry[string]) bool { return entry.Value != record.RoleFromName })
}
