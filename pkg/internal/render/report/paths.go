package report

import (
	"strings"

	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// minFolderLength is the length from which a common folder is worth stating once, and not in every path.
const minFolderLength = 12

// A pathShortener takes the folder that all results lie in out of paths and messages.
type pathShortener struct {
	// folder is "" if there is none worth taking out.
	folder string
	// used says that some path was given without the folder, which must then be stated.
	used bool
}

func newPathShortener(all []*record.Stat) *pathShortener {
	folder := folderOfRuns(all)
	if len(folder) < minFolderLength {
		return &pathShortener{}
	}
	return &pathShortener{folder: folder}
}

// folderOfRuns returns the folder that holds the files of all the stats' runs.
func folderOfRuns(all []*record.Stat) string {
	var folder string
	isFirst := true
	for _, stat := range all {
		for _, run := range stat.Runs {
			if isFirst {
				folder = settings.CommonFolder([]string{run.Source})
				isFirst = false
			}
			if !strings.HasPrefix(run.Source, folder) {
				folder = settings.CommonFolder([]string{folder, run.Source})
			}
		}
	}
	return folder
}

// shorten takes the folder out of every path in the text.
func (p *pathShortener) shorten(text string) string {
	if p.folder == "" || !strings.Contains(text, p.folder) {
		return text
	}

	p.used = true
	return strings.ReplaceAll(text, p.folder, "")
}

// note states the folder. It is empty if no path has been shortened.
func (p *pathShortener) note() document.Line {
	if !p.used {
		return nil
	}

	line := append(document.Say("These files are in "), pathLine(p.folder)...)
	return line.Then(".")
}
