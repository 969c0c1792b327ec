package pipeline

import (
	"io"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

// A GroupFilter takes all the items of a stream, and gives their groups and the records that go into none.
type GroupFilter struct {
	grouper *group.Grouper
	// others holds every record but the usable runs, in the order given.
	others []heldItem
}

// A heldItem is a record that may be passed on.
type heldItem struct {
	ndjson.Item
	// config is the settings.Key that a failed run came with.
	config string
}

// NewGroupFilter returns a GroupFilter that groups under the options.
func NewGroupFilter(options group.Options) *GroupFilter {
	return &GroupFilter{grouper: group.New(options)}
}

// Take takes any item, and so always returns true.
func (f *GroupFilter) Take(item ndjson.Item) bool {
	if item.Setup != nil {
		f.grouper.AddAgain(item.Setup)
		return true
	}
	if run, isRun := item.Record.(*record.Run); isRun && dataset.Usable(run) {
		f.grouper.Add(run)
		return true
	}

	held := heldItem{Item: ndjson.Item{Record: item.Keep(), Raw: slices.Clone(item.Raw)}}
	switch rec := held.Record.(type) {
	case *record.Run:
		held.config = settings.Key(rec.Config)
		f.grouper.AddFailed(rec)
	case *record.Group, *record.Stat:
		f.grouper.AddSaved(rec)
	}
	f.others = append(f.others, held)
	return true
}

// Groups returns the groups, and the flags that are new to the user. Call it once, after the last item.
func (f *GroupFilter) Groups() ([]*record.Group, []record.Flag, error) {
	groups, err := f.grouper.Groups()
	return groups, f.grouper.NewFlags(groups), err
}

// PassOn writes, after Groups, the records that went into none. Each is as it came,
// unless it is a failed run that has been given inferred keys.
func (f *GroupFilter) PassOn(w io.Writer) error {
	untouched := map[record.Record]bool{}
	for _, rec := range f.grouper.Untouched() {
		untouched[rec] = true
	}

	var lines []byte
	for _, held := range f.others {
		switch rec := held.Record.(type) {
		case *record.Run:
			if settings.Key(rec.Config) != held.config {
				held.Raw = nil
			}
		case *record.Group, *record.Stat:
			if !untouched[rec] {
				continue
			}
		}

		var err error
		lines, err = held.Append(lines)
		if err != nil {
			return err
		}
	}

	_, err := w.Write(lines)
	return err
}
