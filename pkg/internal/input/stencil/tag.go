package stencil

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/record"
)

// A Tag is what one tagged value gives its run.
type Tag struct {
	// Value goes into the meta.
	Value record.Value
	// Time is set if the value is a time stamp. The first of those in a line is the run's time.
	Time string
}

// A TagReader reports false for a text that may mean more than a tag. It may keep the text, and runs on any core.
type TagReader func(text string) (Tag, bool)

// appendTag reads the tag that text starts with, and returns its length. That is 0 if there is none.
func (s *step) appendTag(tags []Tag, text string) ([]Tag, int) {
	length := strings.IndexByte(text, s.closer)
	if length < 0 {
		length = len(text)
	}

	tag, ok := s.ReadTag(strings.Clone(text[:length]))
	if !ok {
		return tags, 0
	}
	return append(tags, tag), length
}

func (b *Batch) tagsOf(index int) []Tag {
	count := len(b.stencil.tagKeys)
	return b.tags[index*count : (index+1)*count]
}

// tagPlaces holds, for each tag of a line, its index in the run's meta. That is -1 for one that only gives the time.
type tagPlaces []int

func placesIn(meta record.Fields, keys []string) (places tagPlaces) {
	for _, key := range keys {
		hasKey := func(field record.Entry[record.Value]) bool { return key != "" && field.Key == key }
		places = append(places, slices.IndexFunc(meta, hasKey))
	}
	return places
}

// put gives a run the tags of a line.
func (p tagPlaces) put(run *record.Run, tags []Tag) {
	run.Time = ""
	for i, tag := range tags {
		run.Time = cmp.Or(run.Time, tag.Time)
		if p[i] >= 0 {
			run.Meta[p[i]].Value = tag.Value
		}
	}
}

// inMeta returns the indexes of the meta's fields that are tags.
func (p tagPlaces) inMeta() []int {
	return slices.DeleteFunc(slices.Clone(p), func(place int) bool { return place < 0 })
}
