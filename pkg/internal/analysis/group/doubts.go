package group

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A part of a name is doubtful if it may be a setting, but there is too little evidence to
// split by it. These keys hold those parts, so that runs can be split without parting their repeats.
const (
	dirPartKey  = "dir_part"
	filePartKey = "file_part"
)

func isPartKey(key string) bool { return key == dirPartKey || key == filePartKey }

// doubtfulPart returns a run's value of dirPartKey or filePartKey.
func (r *rules) doubtfulPart(from *origin, key string) record.Value {
	if r.findings == nil {
		return record.Value{}
	}

	part, ofFile := r.findings.Doubts(r.pathOf(from))
	if key == filePartKey {
		part = ofFile
	}
	if part == "" {
		return record.Value{}
	}
	return record.Infer(part)
}

// takeDoubtfulParts divides the buckets by the doubtful parts that the user has asked for.
func (in *inference) takeDoubtfulParts() {
	keys := lists.Filter(in.options.chosenKeys(), isPartKey)
	if len(keys) == 0 {
		return
	}

	in.divideByParts(keys, func(from *origin) record.Fields {
		var parts record.Fields
		for _, key := range keys {
			parts.Set(key, in.options.doubtfulPart(from, key))
		}
		return parts
	})
}

// flagDoubtfulNames flags the runs whose paths differ in a word, with too little evidence that it is a setting.
func (d *draft) flagDoubtfulNames() {
	places := d.doubtfulPlaces()
	if len(places) == 0 {
		return
	}

	keys := lists.Map(places, d.keyThatKeepsRepeats)
	message := fmt.Sprintf("the runs' names differ in what may be a setting (%s); "+
		"split them with `%s`, or accept that with `--ignore %s`",
		listPlaces(d.doubtfulExamples()), alsoCommand(keys), strings.Join(places, ","))
	d.raiseMixed(record.BasisPlaces, keys, message)
}

// doubtfulPlaces returns those of "dir" and "file" in whose doubtful parts the runs differ.
func (d *draft) doubtfulPlaces() []string {
	if d.options.findings == nil || d.options.keysAreFixed() {
		return nil
	}
	differs := func(place string) bool { return d.countParts(partKeyOf(place)) > 1 }
	return lists.Filter([]string{dirKey, fileKey}, differs)
}

func partKeyOf(place string) string {
	if place == dirKey {
		return dirPartKey
	}
	return filePartKey
}

// namedOrigins returns the origins of the runs that have a path.
func (d *draft) namedOrigins() []*origin {
	return lists.Filter(lists.Map(d.runs, d.originOf), func(from *origin) bool { return d.options.pathOf(from) != "" })
}

// countParts counts the different values that the runs have of a part's key.
func (d *draft) countParts(key string) int {
	parts := lists.Map(d.namedOrigins(), func(from *origin) record.Value { return d.options.doubtfulPart(from, key) })
	return len(lists.Distinct(parts))
}

// keyThatKeepsRepeats returns "dir" or "file" as it is, unless several of those share a doubtful part.
func (d *draft) keyThatKeepsRepeats(place string) string {
	names := lists.Map(d.namedOrigins(), func(from *origin) string {
		if place == dirKey {
			return from.dir
		}
		return from.hiddenValue(fileKey).String()
	})

	key := partKeyOf(place)
	if d.countParts(key) < len(lists.Distinct(names)) {
		return key
	}
	return place
}

// doubtfulExamples returns one path for each kind of doubtful name.
func (d *draft) doubtfulExamples() []string {
	kinds := lists.Partition(d.namedOrigins(), func(from *origin) [2]record.Value {
		return [2]record.Value{d.options.doubtfulPart(from, dirPartKey), d.options.doubtfulPart(from, filePartKey)}
	})
	examples := lists.Map(kinds, func(alike []*origin) string {
		return cmp.Or(d.options.folderOf(alike[0]), alike[0].Source)
	})
	slices.Sort(examples)
	return examples
}

// The results of files are unlike if their means are spread both this many times as widely as
// the runs within a file, and by this share of their size.
const (
	unlikeSpreads = 2
	unlikeShare   = 0.03
)

// filesAreReruns reports whether neither the names of the files nor their results tell them apart.
func (d *draft) filesAreReruns() bool {
	if d.options.findings == nil || d.options.keysAreFixed() || len(d.doubtfulPlaces()) > 0 {
		return false
	}

	files := lists.Partition(lists.Map(d.runs, func(run runRows) int { return run[0] }), func(row int) string {
		return d.origins[row].Source
	})
	return !slices.ContainsFunc(d.columns, func(c *column) bool {
		return !c.ungraded && areUnlike(lists.Map(files, c.valuesIn))
	})
}

// areUnlike reports whether sets of values differ clearly more than the values within each.
func areUnlike(sets [][]float64) bool {
	var means, variances []float64
	for _, set := range sets {
		if len(set) > 0 {
			means = append(means, stats.Mean(set))
		}
		if len(set) > 1 {
			std := stats.Std(set, 1)
			variances = append(variances, std*std)
		}
	}
	if len(means) < 2 || len(variances) == 0 {
		return false
	}

	between := stats.Std(means, 1)
	within := math.Sqrt(stats.Mean(variances))
	return between > unlikeSpreads*within && between > unlikeShare*math.Abs(stats.Mean(means))
}
