package report

import (
	"cmp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// maxConcerns is how many items "What needs attention" lists.
const maxConcerns = 12

// A priority is a place in the list of what needs attention.
type priority int

// The priorities, from the top of the list to its end.
const (
	// priorityFailure is for work that was not done, which makes the rest look better than it is.
	priorityFailure priority = iota
	// priorityGrouping is for doubts about which runs belong together. Every figure depends on that.
	priorityGrouping
	priorityDuplicate
	// priorityMisleading is for a mean that hides something.
	priorityMisleading
	// priorityNoise is for a high CV, and for whatever causes one.
	priorityNoise
	// priorityCaveat is for a limit on what the grades mean.
	priorityCaveat
	priorityNote
)

// A flagKind is how the report presents one type of flag.
type flagKind struct {
	priority priority
	// title starts the item, in bold.
	title string
	// headline, if set, is said in the report's first paragraph.
	headline string
	// advice ends the item about a cause of noise.
	advice string
	// isPattern marks a cause that lies in what was measured, so that neither a steadier machine nor more runs help.
	isPattern bool
}

// flagKinds holds the types of flag that are more than a note.
var flagKinds = map[string]flagKind{
	record.FlagMixed: {
		priority: priorityGrouping,
		title:    "Mixed runs",
	},
	record.FlagSplit: {
		priority: priorityGrouping,
		title:    "Runs kept apart",
		headline: "A field that may not be a setting keeps the runs apart.",
	},
	record.FlagIncomplete: {
		priority: priorityFailure,
		title:    "Incomplete",
		headline: "Some runs did not do all their work, so their figures flatter them.",
	},
	record.FlagDuplicate: {priority: priorityDuplicate, title: "Duplicate"},
	record.FlagSkewed:    {priority: priorityMisleading, title: "Skewed rates"},
	record.FlagStraggler: {priority: priorityMisleading, title: "Slow peer"},
	record.FlagOutlier: {
		priority: priorityNoise,
		title:    "Outlier",
		advice:   "Look into that run; `bx-cv --drop-outliers` leaves it out.",
	},
	record.FlagWarmup: {
		priority: priorityNoise,
		title:    "Warm-up",
		advice:   "Add a warm-up run, or use `bx-cv --drop-first 1`.",
	},
	record.FlagDrift: {
		priority: priorityNoise,
		title:    "Drift",
		advice:   "Look for heat, caches or other load, and interleave the runs that you compare.",
	},
	record.FlagStep: {
		priority:  priorityNoise,
		title:     "Step change",
		advice:    "Find what changed at that run, and grade the runs before and after it apart.",
		isPattern: true,
	},
	record.FlagClusters: {
		priority:  priorityNoise,
		title:     "Two clusters",
		advice:    "The mean describes neither cluster. Find what sets them apart, such as a cache or an early exit.",
		isPattern: true,
	},
	record.FlagErrors: {
		priority: priorityNoise,
		title:    "Failed requests",
		advice:   "The metrics cover the successful ones only.",
	},
	record.FlagWithinProcess: {priority: priorityCaveat, title: "Within one process"},
}

// kindOf treats an unknown type of flag as a note, since later releases may add types.
func kindOf(flag record.Flag) flagKind {
	kind, known := flagKinds[flag.Type]
	if !known {
		return flagKind{priority: priorityNote, title: "Note"}
	}
	return kind
}

// isCauseOfNoise reports whether a flag tells why runs differ from each other.
func isCauseOfNoise(flag record.Flag) bool {
	return kindOf(flag).priority == priorityNoise
}

// flagLines words the flags of records other than stats, the most important
// first. Flags with the same remedy, or else the same message, are told once.
func flagLines(flags []record.Flag) []document.Line {
	flags = lists.Filter(flags, func(flag record.Flag) bool { return !isInferred(flag) })
	topics := lists.Partition(flags, func(flag record.Flag) string {
		return flag.Type + cmp.Or(flag.Fix, flag.Message)
	})
	slices.SortStableFunc(topics, func(a, b []record.Flag) int {
		return cmp.Compare(kindOf(a[0]).priority, kindOf(b[0]).priority)
	})

	lines := lists.Map(topics, func(same []record.Flag) document.Line {
		return flagLine(kindOf(same[0]).title, same[0])
	})
	return capped(lines, maxConcerns)
}

// flagLine gives a flag's message after a bold title.
func flagLine(title string, flag record.Flag) document.Line {
	return document.Bold(title).Then(": %s", phrase.Sentence(flag.Message))
}

const attentionHeading = "What needs attention"

// addAttention adds the list of what needs attention, unless nothing does.
func addAttention(doc *document.Document, items []document.Line) {
	if len(items) == 0 {
		return
	}

	doc.Heading(2, attentionHeading)
	doc.List(items)
}
