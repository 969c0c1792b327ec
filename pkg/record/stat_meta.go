package record

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// OtherSettingsKey is the key of [Stat.Meta] that stands for the settings that were not written.
// Its value is equal for two stats exactly when those settings are.
const OtherSettingsKey = "other_settings"

const (
	// maxWrittenSettings is how many keys with RoleSetting a stat is written with. A producer
	// may have hundreds, and each stat of a group would repeat them all.
	maxWrittenSettings = 40
	// digestSize is how many bytes of a hash stand for the rest.
	digestSize = 6
)

// abridged returns the stat itself if it has few settings, and else a copy in whose
// Meta and Roles OtherSettingsKey stands for all but the first of them.
func (s *Stat) abridged() *Stat {
	if len(s.Meta) <= maxWrittenSettings {
		return s
	}
	surplus := s.surplusSettings()
	if len(surplus) < 2 {
		return s
	}

	var lines []string
	short := *s
	short.Meta = nil
	for _, field := range s.Meta {
		if surplus[field.Key] {
			lines = append(lines, field.Key+"\x00"+field.Value.String())
		} else {
			short.Meta = append(short.Meta, field)
		}
	}

	slices.Sort(lines)
	sum := sha256.Sum256([]byte(strings.Join(lines, "\x00")))
	short.Meta.Set(OtherSettingsKey, Text(fmt.Sprintf("%d with digest %x", len(lines), sum[:digestSize])))

	short.Roles = slices.DeleteFunc(slices.Clone(s.Roles), func(e Entry[string]) bool { return surplus[e.Key] })
	short.Roles.Set(OtherSettingsKey, RoleSetting)
	return &short
}

// surplusSettings returns the keys of Meta that have RoleSetting, after the first maxWrittenSettings.
func (s *Stat) surplusSettings() map[string]bool {
	isSetting := make(map[string]bool, len(s.Roles))
	for _, entry := range s.Roles {
		isSetting[entry.Key] = entry.Value == RoleSetting
	}

	surplus := map[string]bool{}
	count := 0
	for _, field := range s.Meta {
		if !isSetting[field.Key] {
			continue
		}
		count++
		if count > maxWrittenSettings {
			surplus[field.Key] = true
		}
	}
	return surplus
}
