package scan

import (
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// This file keeps credentials out of the runs that are emitted.

// appendScrubbed appends the fields whose keys dst lacks, with credentials removed from their values.
func (in *Input) appendScrubbed(dst, fields record.Fields) record.Fields {
	earlier := dst
	dst = slices.Grow(dst, len(fields))
	for _, field := range withoutRepeatedKeys(fields) {
		if _, taken := earlier.Lookup(field.Key); taken {
			continue
		}

		if key, isKnown := in.harmless[field.Value.String()]; !isKnown || key != field.Key {
			field = in.scrubbed(field)
		}
		dst = append(dst, field)
	}
	return dst
}

// withoutRepeatedKeys keeps the first field of each key.
func withoutRepeatedKeys(fields record.Fields) record.Fields {
	// A few fields are quicker to search than to index, and nearly always have no such key.
	const maxSearched = 32
	if len(fields) <= maxSearched && !hasRepeatedKey(fields) {
		return fields
	}

	seen := make(map[string]bool, len(fields))
	return lists.Filter(fields, func(field record.Entry[record.Value]) bool {
		isFirst := !seen[field.Key]
		seen[field.Key] = true
		return isFirst
	})
}

func hasRepeatedKey(fields record.Fields) bool {
	for i := range fields {
		if _, found := fields[:i].Lookup(fields[i].Key); found {
			return true
		}
	}
	return false
}

// maxHarmless bounds the fields that are remembered, as a file may have another value in every row.
const maxHarmless = 4096

// scrubbed returns a field without credentials.
// One that needs no change is kept as it is, so that a number stays a number.
func (in *Input) scrubbed(field record.Entry[record.Value]) record.Entry[record.Value] {
	text := field.Value.String()
	clean := secret.Clean(field.Key, text)
	if clean == text && !secret.WasWithheld(field.Key, text) {
		in.noteHarmless(field)
		return field
	}

	// The message names no file, so that the user hears it once.
	in.Sink.Note("withheld what may be a credential in " + field.Key)
	if clean != text {
		field.Value = record.Text(clean)
	}
	return field
}

// noteHarmless remembers a field for the later runs of a file. That pays only in a file that has many.
func (in *Input) noteHarmless(field record.Entry[record.Value]) {
	const manyRuns = 16
	if in.emitted < manyRuns || len(in.harmless) == maxHarmless {
		return
	}

	if in.harmless == nil {
		in.harmless = map[string]string{}
	}
	in.harmless[field.Value.String()] = field.Key
}

// scrubTexts removes credentials from the texts of a run that may quote its input.
func scrubTexts(run *record.Run) {
	if run.Reason != "" {
		run.Reason = secret.Scrub(run.Reason)
	}

	// The pattern of a harmless name is harmless, although "--pass {n}" looks like a credential.
	if run.NamePattern != "" && !hasHarmlessName(run) {
		run.NamePattern = secret.Scrub(run.NamePattern)
	}

	// Other runs may share the flags.
	run.Flags = slices.Clone(run.Flags)
	for i := range run.Flags {
		flag := &run.Flags[i]
		flag.Message = secret.Scrub(flag.Message)
		flag.Cause = secret.Scrub(flag.Cause)
		flag.Fix = secret.Scrub(flag.Fix)
	}
}

func hasHarmlessName(run *record.Run) bool {
	name := run.Config.Get(settings.NameKey).String()
	return name != "" && secret.Scrub(name) == name
}
