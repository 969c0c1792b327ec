package cli

import (
	"fmt"
	"os"
	"path"
	"strings"

	"bx/pkg/internal/format"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// An overwriteGuard keeps --output from replacing a file that the command's results came from.
// Only a file of records may be rewritten in place, and only with records.
//
// A nil guard protects nothing, and is used where there is no file to lose.
type overwriteGuard struct {
	name string
	info os.FileInfo
	// holdsRecords says what the file holds now.
	holdsRecords bool

	// isInput says that the file has been seen among the inputs.
	isInput bool
	// start is the beginning of the new output.
	start []byte
}

// startSize is enough of an output to tell whether it is records.
const startSize = 64

// newOverwriteGuard returns nil unless the output is a file that has content already.
func newOverwriteGuard(name string) *overwriteGuard {
	info, err := os.Stat(name)
	if name == standardStream || err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}

	contents := format.Survey(source.OnDisk(name, source.DefaultLimits()))
	return &overwriteGuard{name: name, info: info, holdsRecords: contents == format.Records}
}

// noteInput takes the path of a file that is read. For a member of an archive, that is the archive.
func (g *overwriteGuard) noteInput(name string) {
	if g == nil || g.isInput {
		return
	}

	archive, _, _ := strings.Cut(name, "!")
	for _, candidate := range []string{name, archive} {
		info, err := os.Stat(candidate)
		g.isInput = g.isInput || (err == nil && os.SameFile(info, g.info))
	}
}

// noteStream takes stdin, which a shell may have opened on the very file.
func (g *overwriteGuard) noteStream(stream any) {
	file, isFile := stream.(*os.File)
	if g == nil || !isFile {
		return
	}

	info, err := file.Stat()
	g.isInput = g.isInput || (err == nil && os.SameFile(info, g.info))
}

// noteSourcesOf takes the files that an earlier command of the pipe read for a record.
func (g *overwriteGuard) noteSourcesOf(rec record.Record) {
	if g == nil {
		return
	}

	var runs []record.RunRef
	switch rec := rec.(type) {
	case *record.Run:
		runs = []record.RunRef{{Source: rec.Source}}
	case *record.Group:
		runs = rec.Runs
	case *record.Stat:
		runs = rec.Runs
	case *record.Diff:
		// The sides of two inputs are named by their paths.
		runs = []record.RunRef{{Source: rec.Base.String()}, {Source: rec.Case.String()}}
	}

	// Comparing names first spares asking the disk about every run.
	base := path.Base(g.name)
	for _, run := range runs {
		if strings.Contains(run.Source, base) {
			g.noteInput(run.Source)
		}
	}
}

// noteOutput takes what the command writes.
func (g *overwriteGuard) noteOutput(data []byte) {
	if g != nil {
		g.start = append(g.start, data[:min(len(data), startSize-len(g.start))]...)
	}
}

// check returns an error if what is known so far shows that an input would be lost.
func (g *overwriteGuard) check() error {
	if g == nil || !g.isInput {
		return nil
	}
	if g.holdsRecords && (len(g.start) == 0 || format.LooksLikeRecords(g.start)) {
		return nil
	}
	return fmt.Errorf("%s is an input, and --output would replace it; write to another file", g.name)
}
