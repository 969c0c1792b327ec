package group

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// People often keep the repeats of each setup in a folder or a file of its own. A
// group whose runs fall into several such sets probably holds several setups.

// maxLevelsSearched is how many levels of folders are searched for sets of runs.
const maxLevelsSearched = 64

// flagPlaces finds runs that fall into several folders, or else files, that each hold several.
func (d *draft) flagPlaces() {
	if len(d.runs) < 2 || d.options.ignores(dirKey) {
		return
	}

	level, folders := d.foldersWithSets()
	if len(folders) > 0 {
		keys := []string{folderKey(level)}
		message := placesMessage("folders", folders, keys) + ", or name the folders with `bx-scan --path`"
		d.raiseMixed(record.BasisPlaces, keys, message)
		return
	}

	// A key in which the runs differ explains their files better than the files' names would.
	if d.options.ignores(fileKey) || d.group.Varies != nil {
		return
	}
	keys := d.keysThatTellFilesApart()
	if len(keys) == 0 {
		return
	}
	files := d.filesWithSets()
	if len(files) > 0 {
		d.raiseMixed(record.BasisPlaces, keys, placesMessage("files", files, keys))
	}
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
	measurementsIn := map[string]int{}
	for _, run := range d.runs {
		from := d.originOf(run)
		measurementsIn[from.Source]++

		// A file of repeats is a set by itself, unless it is one in a dated series of three or more.
		inDatedSeries := len(d.runs) > 2 && from.micros != 0
		if len(from.repeats) > 0 && !inDatedSeries {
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
	firstFile := first.hidden.Get(fileKey)

	var keys []string
	if slices.ContainsFunc(d.runs, func(run runRows) bool { return d.originOf(run).dir != first.dir }) {
		keys = append(keys, dirKey)
	}
	if slices.ContainsFunc(d.runs, func(run runRows) bool { return d.originOf(run).hidden.Get(fileKey) != firstFile }) {
		keys = append(keys, fileKey)
	}
	return keys
}

// placesMessage names the places without the folder that they all lie in.
func placesMessage(noun string, places, keys []string) string {
	common := settings.CommonFolder(places)
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = strings.TrimPrefix(place, common)
	}

	return fmt.Sprintf("the runs fall into %d %s that each hold several (%s); "+
		"if those are different settings, split them with `%s`",
		len(places), noun, phrase.List(names, maxListed), alsoCommand(keys))
}
