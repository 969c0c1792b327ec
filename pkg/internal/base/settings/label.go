package settings

import (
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

// Label names the given configurations. The declared roles tell which keys hold paths,
// and which have values that need no "key=" before them.
func Label(configs []record.Fields, declared record.Roles) Labels {
	roles := Indexed(declared)
	shared, differing := splitShared(configs)
	folders := commonFolders(configs, roles)
	labels := Labels{
		Shared: shared,
		Keys:   differing,
		Names:  make([]string, len(configs)),
		Short:  make([]record.Fields, len(configs)),
	}

	sharedByKey := Indexed(shared)
	for i, config := range configs {
		labels.Short[i] = ownSettings(config, sharedByKey, folders)
		labels.Names[i] = fullName(config, labels.Short[i], differing, roles)
	}
	if len(differing) > maxLabelKeys {
		labels.shortenNames(roles)
	}
	return labels
}

// ownSettings returns the settings that are not shared, with each path cut down
// to the part below its key's common folder.
func ownSettings(config record.Fields, shared IndexedMap[record.Value], folders map[string]string) record.Fields {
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
func fullName(config, own record.Fields, differing []string, roles roleIndex) string {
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
func (l *Labels) shortenNames(roles roleIndex) {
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
		if len(namesakes) > 1 {
			l.lengthenUntilDistinct(namesakes)
		}
	}
}

// nameWithinFamily names each member by its first setting, and by what sets it apart from the other members.
func (l *Labels) nameWithinFamily(family []int, roles roleIndex) {
	differing := NewKeySet(Differing(l.shortAt(family)))
	for _, i := range family {
		own := l.Short[i]
		if len(own) == 0 {
			continue
		}

		telling := lists.Filter(own, func(field setting) bool {
			return field.Key == own[0].Key || differing.Has(field.Key)
		})
		l.Names[i] = spellName(telling, roles)
	}
}

// lengthenUntilDistinct adds settings to the names of configurations that have
// the same name. It tries the keys in order, and stops once they are told apart.
func (l *Labels) lengthenUntilDistinct(namesakes []int) {
	// The rows that no key has yet told apart are in one part, and all start in part 0.
	partOf := make([]int, len(namesakes))
	sizes := []int{len(namesakes)}

	type partAndValue struct {
		part  int
		value string
	}
	for _, c := range columnsOf(l.shortAt(namesakes)) {
		alike := lists.Partition(c.rows, func(row int) partAndValue {
			return partAndValue{part: partOf[row], value: c.at(row)}
		})

		// A value that a whole part has tells nothing. Each of the others makes a new part.
		telling := lists.Filter(alike, func(rows []int) bool { return len(rows) < sizes[partOf[rows[0]]] })
		for _, rows := range telling {
			sizes[partOf[rows[0]]] -= len(rows)
			sizes = append(sizes, len(rows))
			for _, row := range rows {
				partOf[row] = len(sizes) - 1
				l.Names[namesakes[row]] += ", " + c.key + "=" + c.at(row)
			}
		}
	}
}

// shortAt returns the differing settings of the configurations at the indexes.
func (l *Labels) shortAt(indexes []int) []record.Fields {
	return lists.Map(indexes, func(i int) record.Fields { return l.Short[i] })
}
