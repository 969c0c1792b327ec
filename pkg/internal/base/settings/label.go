package settings

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// maxLabelKeys is how many keys a label may have before it is worth leaving out
// those that say nothing within a family of like configurations.
const maxLabelKeys = 4

// Labels names a set of configurations by what tells them apart.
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

// Label names the given configurations.
func Label(configs []record.Fields, roles record.Roles) Labels {
	labels := Labels{Names: make([]string, len(configs)), Short: make([]record.Fields, len(configs))}
	labels.Shared, labels.Keys = split(configs)
	prefix := commonFolder(configs)
	for i, fields := range configs {
		for _, field := range fields {
			if _, shared := labels.Shared.Lookup(field.Key); shared {
				continue
			}
			if isFolderKey(field.Key) {
				field.Value = record.Text(strings.TrimPrefix(field.Value.String(), prefix[field.Key]))
			}
			labels.Short[i] = append(labels.Short[i], field)
		}
		labels.Names[i] = name(labels.Short[i], len(labels.Keys) == 1)
		switch {
		case len(labels.Keys) == 0:
			labels.Names[i] = name(fields[:min(len(fields), 1)], false)
		case len(labels.Short[i]) == 0:
			labels.Names[i] = "no " + labels.Keys[0]
		}
	}
	if len(labels.Keys) > maxLabelKeys {
		labels.shortenWithinFamilies()
	}
	return labels
}

// shortenWithinFamilies names each configuration by its first setting and by
// what sets it apart from others with the same keys and the same first setting.
func (l *Labels) shortenWithinFamilies() {
	indexes := make([]int, len(l.Short))
	for i := range indexes {
		indexes[i] = i
	}
	short := slices.Clone(l.Names)
	for _, family := range lists.Partition(indexes, func(i int) string { return Key(l.Short[i][:min(len(l.Short[i]), 1)]) + Family(l.Short[i]) }) {
		_, differing := split(lists.Map(family, func(i int) record.Fields { return l.Short[i] }))
		for _, i := range family {
			if fields := l.Short[i]; len(fields) > 0 {
				short[i] = name(slices.DeleteFunc(slices.Clone(fields), func(e record.Entry[record.Value]) bool {
					return e.Key != fields[0].Key && !slices.Contains(differing, e.Key)
				}), false)
			}
		}
	}
	for _, alike := range lists.Partition(indexes, func(i int) string { return short[i] }) {
		// Names that collide across families grow by the first keys that part them.
		_, differing := split(lists.Map(alike, func(i int) record.Fields { return l.Short[i] }))
		l.extend(alike, short[alike[0]], differing)
	}
}

func (l *Labels) extend(alike []int, base string, keys []string) {
	if !slices.ContainsFunc(alike, func(i int) bool { return Key(l.Short[i]) != Key(l.Short[alike[0]]) }) || len(keys) == 0 {
		for _, i := range alike {
			l.Names[i] = base
		}
		return
	}
	parts := lists.Partition(alike, func(i int) string { return l.Short[i].Get(keys[0]).String() })
	for _, part := range parts {
		longer := base
		if value := l.Short[part[0]].Get(keys[0]); len(parts) > 1 && !value.Absent() {
			longer += ", " + keys[0] + "=" + value.String()
		}
		l.extend(part, longer, keys[1:])
	}
}

// Family is equal for configurations that have the same keys.
func Family(fields record.Fields) string {
	keys := make([]string, len(fields))
	for i, field := range fields {
		keys[i] = field.Key
	}
	slices.Sort(keys)
	return strings.Join(keys, "\x00")
}

func split(configs []record.Fields) (shared record.Fields, differing []string) {
	for _, key := range Keys(configs) {
		value := configs[0].Get(key)
		if slices.ContainsFunc(configs, func(f record.Fields) bool { return f.Get(key).String() != value.String() }) {
			differing = append(differing, key)
		} else {
			shared.Set(key, value)
		}
	}
	return shared, differing
}

// selfEvident are the keys whose values need no "key=" to be understood.
var selfEvident = []string{"name", "model", "case", "scenario", "setup", "sweep", "file", "dir"}

func name(fields record.Fields, onlyKey bool) string {
	if len(fields) == 0 {
		return "all runs"
	}
	parts := make([]string, len(fields))
	for i, field := range fields {
		parts[i] = field.Value.String()
		cryptic := parts[i] == "true" || parts[i] == "false" || strings.ContainsAny(parts[i][:min(1, len(parts[i]))], "-0123456789")
		if _, isNumber := field.Value.Float(); !isNumber && slices.Contains(selfEvident, field.Key) {
			cryptic = false
		}
		if cryptic || !onlyKey && !slices.Contains(selfEvident, field.Key) {
			parts[i] = field.Key + "=" + parts[i]
		}
	}
	return strings.Join(parts, ", ")
}

// Phrase words one setting for a sentence, without saying its key twice.
func Phrase(field record.Entry[record.Value]) string {
	if strings.HasPrefix(field.Value.String(), field.Key+" ") {
		return field.Value.String()
	}
	return field.Key + " " + field.Value.String()
}

// Describe spells out every setting.
func Describe(fields record.Fields) string {
	if len(fields) == 0 {
		return "all runs"
	}
	parts := make([]string, len(fields))
	for i, field := range fields {
		parts[i] = field.Key + "=" + field.Value.String()
	}
	return strings.Join(parts, ", ")
}

func isFolderKey(key string) bool {
	return key == "dir" || key == "sweep" || strings.HasPrefix(key, "dir.")
}

// commonFolder finds, for each key that holds paths, the folder that they all lie in.
func commonFolder(configs []record.Fields) map[string]string {
	paths := map[string][]string{}
	for _, fields := range configs {
		for _, field := range fields {
			if isFolderKey(field.Key) {
				paths[field.Key] = append(paths[field.Key], field.Value.String())
			}
		}
	}
	prefix := map[string]string{}
	for key, values := range paths {
		prefix[key] = CommonFolder(values)
	}
	return prefix
}

// CommonFolder returns the longest prefix of the paths that ends with a
// separator: "/", or the "!" that leads into an archive.
func CommonFolder(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	prefix := paths[0]
	for _, path := range paths {
		for !strings.HasPrefix(path, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return prefix[:strings.LastIndexAny(prefix, "/!")+1]
}
