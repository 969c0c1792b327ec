package settings

import (
	"strings"

	"bx/pkg/record"
)

// NameKey is the config key that a name pattern describes.
const NameKey = "name"

// Along returns what a configuration shares with the others along a key: all its
// settings but that key. Where the name holds the key's value, as "sort -j 4" holds
// that of jobs, the pattern "sort -j {jobs}" says so, and the name keeps "{jobs}".
func Along(config record.Fields, namePattern, key string) record.Fields {
	shared := config.Without(key)
	if key == NameKey || !strings.Contains(namePattern, "{"+key+"}") || shared.Get(NameKey).Absent() {
		return shared
	}

	var replacements []string
	for _, field := range shared {
		replacements = append(replacements, "{"+field.Key+"}", field.Value.String())
	}
	shared.Set(NameKey, record.Text(strings.NewReplacer(replacements...).Replace(namePattern)))
	return shared
}
