package scan

import (
	"slices"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// userConfig returns the config that the options give to the runs of a file.
func (c *collector) userConfig(file *source.File) record.Fields {
	if len(c.options.Paths) == 0 {
		return c.options.Set
	}

	fields, matched := matchLast(c.options.Paths, file.Below)
	c.outcome.PathMismatched = !matched
	for _, field := range c.options.Set {
		fields.Set(field.Key, field.Value)
	}
	return fields
}

// matchLast returns the settings in a path by the last of the templates that fits it, and whether one does.
func matchLast(templates []*Template, path string) (record.Fields, bool) {
	for _, template := range slices.Backward(templates) {
		if fields, matched := template.Match(path); matched {
			return fields, true
		}
	}
	return nil, false
}

// addUserConfig puts the user's config before that of a saved record, and reports whether that changed it.
func (c *collector) addUserConfig(rec record.Record) bool {
	config := configOf(rec)
	if config == nil {
		return false
	}
	added := c.userConfig(c.file)
	if len(added) == 0 {
		return false
	}

	joined := slices.Clone(added)
	for _, field := range *config {
		if added.Get(field.Key).Absent() {
			joined = append(joined, field)
		}
	}
	*config = joined
	return true
}

// ConfigOf returns the config of a record, which is empty if its kind has none.
func ConfigOf(rec record.Record) record.Fields {
	if config := configOf(rec); config != nil {
		return *config
	}
	return nil
}

// configOf returns the place of a record's config, or nil if its kind has none.
func configOf(rec record.Record) *record.Fields {
	switch rec := rec.(type) {
	case *record.Run:
		return &rec.Config
	case *record.Group:
		return &rec.Config
	case *record.Stat:
		return &rec.Config
	case *record.Diff:
		return &rec.Config
	case *record.Fit:
		return &rec.Config
	case *record.History:
		return &rec.Config
	}
	return nil
}
