package settings

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// noSettings is the name of a configuration that has no settings.
const noSettings = "all runs"

// namingKeys are the keys that, in any format, hold the name of what was measured.
var namingKeys = []string{"name", "model", "scenario", "setup", "file", "dir"}

// Describe spells out every setting, as in "model=small, threads=4".
func Describe(fields record.Fields) string {
	if len(fields) == 0 {
		return noSettings
	}
	return strings.Join(lists.Map(fields, withKey), ", ")
}

// Spell words the value of a key that has the given role. A size is given in the largest
// binary unit that divides it, as in "4 MiB", so that no two sizes look alike.
func Spell(value record.Value, role string) string {
	const step = 1024

	size, isNumber := value.Float()
	if role != record.RoleSize || !isNumber {
		return value.String()
	}

	units := []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for len(units) > 1 && size >= step && math.Mod(size, step) == 0 {
		size /= step
		units = units[1:]
	}
	return strconv.FormatFloat(size, 'f', -1, 64) + " " + units[0]
}

// Phrase words one setting for a sentence, as in "threads 4". It leaves out a
// key with which the value already starts.
func Phrase(field record.Entry[record.Value]) string {
	value := field.Value.String()
	if strings.HasPrefix(value, field.Key+" ") {
		return value
	}
	return field.Key + " " + value
}

// spellName is like [Describe], but gives a value that is a name without its key: "small, threads=4".
func spellName(fields record.Fields, roles roleIndex) string {
	if len(fields) == 0 {
		return noSettings
	}

	parts := lists.Map(fields, func(field setting) string {
		if isName(field, roles) {
			return field.Value.String()
		}
		return withRole(field, roles)
	})
	return strings.Join(parts, ", ")
}

// spellOnlySetting spells the one setting in which configurations differ. No
// other key could be meant, so any word stands without its key.
func spellOnlySetting(field setting, roles roleIndex) string {
	if isName(field, roles) || isWord(field.Value) {
		return field.Value.String()
	}
	return withRole(field, roles)
}

func withRole(field setting, roles roleIndex) string {
	return field.Key + "=" + Spell(field.Value, roles.Get(field.Key))
}

func withKey(field setting) string {
	return field.Key + "=" + field.Value.String()
}

// isName reports whether a setting's value names a thing, and so is understood without its key.
func isName(field setting, roles roleIndex) bool {
	role := roles.Get(field.Key)
	holdsNames := role == record.RoleCase || role == record.RolePath || slices.Contains(namingKeys, field.Key)
	if !holdsNames {
		return false
	}

	// "7b" is a model's name, but a bare "7" would be a puzzle.
	_, isNumber := field.Value.Float()
	return !isNumber || isWord(field.Value)
}

// isWord reports whether a value is neither a boolean nor starts like a number.
func isWord(value record.Value) bool {
	text := value.String()
	isBoolean := text == "true" || text == "false"
	startsLikeNumber := strings.IndexAny(text, "-0123456789") == 0
	return !isBoolean && !startsLikeNumber
}
