package settings

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// maxLabelKeys is how many keys may differ before names are too long to list them all.
const maxLabelKeys = 4

// Labels names a set of configurations by what tells them apart.
// Names and Short have one entry for each configuration, in the order given.
type Labels struct {
	// Shared holds the settings that all have in common.
	Shared record.Fields
	// Keys are the keys that differ.
	Keys []string
	// Names has one distinct name for each distinct configuration.
	Names []string
	// Short is each configuration's differing settings, with paths shortened.
	Short []record.Fields
}

// Label names the given configurations. The roles tell which keys hold paths,
// and which have values that need no "key=" before them.
func Label(configs []record.Fields, roles record.Roles) Labels {
	shared, differing := splitShared(configs)
	folders := commonFolders(configs, roles)
	labels := Labels{
		Shared: shared,
		Keys:   differing,
		Names:  make([]string, len(configs)),
		Short:  make([]record.Fields, len(configs)),
	}

	for i, config := range configs {
		labels.Short[i] = ownSettings(config, shared, folders)
		labels.Names[i] = fullName(config, labels.Short[i], differing, roles)
	}
	if len(differing) > maxLabelKeys {
		labels.shortenNames(roles)
	}
	return labels
}

// splitShared returns the settings that all the configurations have, and the keys in which they differ.
func splitShared(configs []record.Fields) (shared record.Fields, differing []string) {
	for _, key := range Keys(configs) {
		value := configs[0].Get(key)
		differs := slices.ContainsFunc(configs, func(other record.Fields) bool {
			return other.Get(key).String() != value.String()
		})

		if differs {
			differing = append(differing, key)
		} else {
			shared.Set(key, value)
		}
	}
	return shared, differing
}

// ownSettings returns the settings that are not shared, with each path cut down
// to the part below its key's common folder.
func ownSettings(config, shared record.Fields, folders map[string]string) record.Fields {
	var own record.Fields
	for _, field := range config {
		_, isShared := shared.Lookup(field.Key)
		if isShared {
			continue
		}

		folder, isPath := folders[field.Key]
		if isPath {
			field.Value = record.Text(strings.TrimPrefix(field.Value.String(), folder))
		}
		own = append(own, field)
	}
	return own
}

// fullName names a configuration by all of its own settings.
func fullName(config, own record.Fields, differing []string, roles record.Roles) string {
	switch {
	case len(differing) == 0:
		// Nothing sets it apart, so its first setting stands for it.
		return spellName(firstSetting(config), roles)
	case len(own) == 0:
		return "no " + differing[0]
	case len(differing) == 1:
		return spellOnlySetting(own[0], roles)
	}
	return spellName(own, roles)
}

// firstSetting returns the first of the fields, if there is one.
func firstSetting(fields record.Fields) record.Fields {
	return fields[:min(len(fields), 1)]
}

// shortenNames replaces the names with shorter ones. It is meant for results of
// unlike benchmarks, where most keys differ only because the benchmarks do.
func (l *Labels) shortenNames(roles record.Roles) {
	all := lists.Indexes(l.Short)

	// A family is the configurations with the same keys and the same first setting.
	families := lists.Partition(all, func(i int) string {
		return Key(firstSetting(l.Short[i])) + Family(l.Short[i])
	})
	for _, family := range families {
		l.nameWithinFamily(family, roles)
	}

	// Members of different families may now have the same name.
	for _, namesakes := range lists.Partition(all, func(i int) string { return l.Names[i] }) {
		l.lengthenUntilDistinct(namesakes, l.differingKeys(namesakes))
	}
}

// nameWithinFamily names each member by its first setting, and by what sets it apart from the other members.
func (l *Labels) nameWithinFamily(family []int, roles record.Roles) {
	differing := l.differingKeys(family)
	for _, i := range family {
		own := l.Short[i]
		if len(own) == 0 {
			continue
		}

		telling := lists.Filter(own, func(field setting) bool {
			return field.Key == own[0].Key || slices.Contains(differing, field.Key)
		})
		l.Names[i] = spellName(telling, roles)
	}
}

// lengthenUntilDistinct adds settings to the names of configurations that have
// the same name. It tries the keys in order, and stops once they are told apart.
func (l *Labels) lengthenUntilDistinct(namesakes []int, keys []string) {
	if len(keys) == 0 || l.areSame(namesakes) {
		return
	}

	key := keys[0]
	parts := lists.Partition(namesakes, func(i int) string { return l.Short[i].Get(key).String() })
	for _, part := range parts {
		value := l.Short[part[0]].Get(key)
		if len(parts) > 1 && !value.Absent() {
			for _, i := range part {
				l.Names[i] += ", " + key + "=" + value.String()
			}
		}
		l.lengthenUntilDistinct(part, keys[1:])
	}
}

// differingKeys returns the keys in which the configurations at the indexes differ.
func (l *Labels) differingKeys(indexes []int) []string {
	configs := lists.Map(indexes, func(i int) record.Fields { return l.Short[i] })
	_, differing := splitShared(configs)
	return differing
}

// areSame reports whether the configurations at the indexes all have the same settings.
func (l *Labels) areSame(indexes []int) bool {
	first := Key(l.Short[indexes[0]])
	return !slices.ContainsFunc(indexes, func(i int) bool { return Key(l.Short[i]) != first })
}
