package group

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// People often keep the repeats of each setup in a folder or a file of its own. A
// group whose runs fall into several such sets probably holds several setups.

// maxLevelsSearched is how many levels of folders are searched for sets of runs.
const maxLevelsSearched = 64

// flagPlaces finds runs that fall into several folders, or else files, that each
// hold several, or whose names differ in what may be a setting.
func (d *draft) flagPlaces() {
	if len(d.runs) < 2 || d.options.ignoresNames {
		return
	}
	if !d.options.overlooks(dirKey) && d.flagSets() {
		return
	}

	// A key in which the runs differ explains their files better than the files' names would.
	if d.group.Varies == nil {
		d.flagDoubtfulNames()
	}
}

// flagSets flags the runs that fall into sets, and reports whether they do.
func (d *draft) flagSets() bool {
	level, folders := d.foldersWithSets()
	if len(folders) > 0 {
		if level == 0 && d.hasOneFileInEachFolder() && d.filesAreReruns() {
			return false
		}
		keys := []string{folderKey(level)}
		if level == 0 && slices.Contains(d.doubtfulPlaces(), dirKey) {
			keys = []string{d.keyThatKeepsRepeats(dirKey)}
		}
		message := placesMessage("folders", folders, keys) + ", or name the folders with `bx-scan --path`"
		d.raiseMixed(record.BasisPlaces, keys, message)
		return true
	}

	if d.options.overlooks(fileKey) || d.group.Varies != nil {
		return false
	}
	keys := d.keysThatTellFilesApart()
	if len(keys) == 0 {
		return false
	}
	files := d.filesWithSets()
	if len(files) == 0 || d.filesAreReruns() {
		return false
	}

	ofDoubts := lists.Map(d.doubtfulPlaces(), d.keyThatKeepsRepeats)
	if slices.ContainsFunc(ofDoubts, isPartKey) {
		keys = ofDoubts
	}
	d.raiseMixed(record.BasisPlaces, keys, placesMessage("files", files, keys))
	return true
}

func (d *draft) hasOneFileInEachFolder() bool {
	origins := lists.Map(d.runs, d.originOf)
	files := lists.Distinct(lists.Map(origins, func(from *origin) string { return from.Source }))
	folders := lists.Distinct(lists.Map(origins, func(from *origin) string { return from.dir }))
	return len(files) == len(folders)
}

// foldersWithSets climbs from the runs' own folders until several folders each
// hold several runs, and returns those with their level. It returns none if all runs
// meet in one folder first.
func (d *draft) foldersWithSets() (level int, folders []string) {
	for level := range maxLevelsSearched {
		runsIn := map[string]int{}
		for _, run := range d.runs {
			runsIn[ancestor(d.originOf(run).dir, level)]++
		}

		folders := placesWithSets(runsIn)
		if len(folders) > 0 || len(runsIn) == 1 {
			return level, folders
		}
	}
	return 0, nil
}

// filesWithSets returns the files that each hold several measurements, if there are several such files.
func (d *draft) filesWithSets() []string {
	doubtfulKeys := d.doubtfulPlaces()
	measurementsIn := map[string]int{}
	for _, run := range d.runs {
		from := d.originOf(run)
		measurementsIn[from.Source]++

		// A file of repeats is a set by itself, unless it is named as a rerun of the others would be.
		if len(from.repeats) > 0 && len(doubtfulKeys) > 0 {
			measurementsIn[from.Source]++
		}
	}
	return placesWithSets(measurementsIn)
}

// placesWithSets returns, in sorted order, the places that hold at least two.
// One such place is no sign of mixing, so it returns several or none.
func placesWithSets(counts map[string]int) []string {
	var places []string
	for place, count := range counts {
		if count >= 2 {
			places = append(places, place)
		}
	}
	if len(places) < 2 {
		return nil
	}

	slices.Sort(places)
	return places
}

// keysThatTellFilesApart returns those of "dir" and "file" in which the runs differ.
func (d *draft) keysThatTellFilesApart() []string {
	first := d.originOf(d.runs[0])
	firstFile := first.hiddenValue(fileKey)

	var keys []string
	if slices.ContainsFunc(d.runs, func(run runRows) bool { return d.originOf(run).dir != first.dir }) {
		keys = append(keys, dirKey)
	}
	if slices.ContainsFunc(d.runs, func(run runRows) bool { return d.originOf(run).hiddenValue(fileKey) != firstFile }) {
		keys = append(keys, fileKey)
	}
	return keys
}

func placesMessage(noun string, places, keys []string) string {
	return fmt.Sprintf("the runs fall into %d %s that each hold several (%s); "+
		"if those are different settings, split them with `%s`",
		len(places), noun, listPlaces(places), alsoCommand(keys))
}

// listPlaces names the first few places, without the folder that they all lie in.
func listPlaces(places []string) string {
	common := settings.CommonFolder(places)
	short := lists.Map(places, func(place string) string { return strings.TrimPrefix(place, common) })
	return phrase.List(short, maxListed)
}
