package format

import (
	"errors"
	"path"
	"slices"
	"strings"

	"bx/pkg/internal/format/generic"
	"bx/pkg/internal/format/runfolder"
	"bx/pkg/internal/format/sweeplog"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
)

// A detector chooses the reader for each file. Nothing in it changes once it is
// made, as all the goroutines of a scan share it.
type detector struct {
	// formats are the candidates. With forced, there is only the one that the user named.
	formats []scan.Format
	forced  bool
	all     bool
	named   func(metric string) bool
	// byPaths is set if the user gave gjson paths, and then reads all JSON.
	byPaths *scan.Format
	// openArrays says that the elements of a top-level array are documents. With --each, its path finds them.
	openArrays bool
	// pruner drops the bulk of every candidate, since a document is read before its format is known.
	pruner *jsondoc.Pruner
}

// Reader returns the function that reads any known file under the options.
func Reader(options Options) scan.Func {
	d := &detector{formats: table(options), all: options.All, openArrays: options.Generic.Each == ""}
	d.named = options.Named
	if i := slices.Index(Names(), options.Forced); i >= 0 {
		d.formats = d.formats[i : i+1]
		d.forced = true
	}

	if options.Generic.HasPaths() {
		// A path may lead anywhere, so nothing is pruned.
		d.byPaths = new(generic.Paths(options.Generic))
	} else {
		d.pruner = newPruner(d.formats)
	}
	return runfolder.Reader(sweeplog.Reader(generic.WithRequests(options.Generic, d.read)))
}

// newPruner returns nil if none of the formats has bulk.
func newPruner(formats []scan.Format) *jsondoc.Pruner {
	var rules []jsondoc.Rule
	for _, f := range formats {
		if f.JSON != nil {
			rules = append(rules, f.JSON.Bulk...)
		}
	}
	if len(rules) == 0 {
		return nil
	}
	return jsondoc.NewPruner(rules...)
}

// read recognises one file and reads it.
func (d *detector) read(in *scan.Input) error {
	in.All = d.all
	in.Named = d.named
	in.Forced = d.forced
	if f := d.claimant(in.File); f != nil {
		return readText(in, f)
	}

	head := in.Head()
	isWholeFile := len(head.Bytes) < source.HeadSize
	switch {
	case isWholeFile && head.IsBlank():
		return explainEmpty(in)
	case sheet.IsUnmarkedUTF16(head.Bytes):
		return explainUTF16(in.File)
	case d.forced:
		return d.readForced(in, head)
	}

	if f := d.matchText(head); f != nil {
		return readText(in, f)
	}
	switch {
	case head.IsJSON() || hasExtension(in.File, ".json", ".jsonl", ".ndjson"):
		return d.readJSON(in, head)
	case head.IsBinary():
		return explainBinary(head)
	case isWholeFile:
		return explainUnknown(in)
	}
	return d.searchLog(in)
}

func readText(in *scan.Input, f *scan.Format) error {
	in.Format = f.Name
	return f.Text.Read(in)
}

// readForced reads a file as the format that the user named. If that has two
// ways to read, the content chooses between them.
func (d *detector) readForced(in *scan.Input, head scan.Head) error {
	f := &d.formats[0]
	if f.Text == nil || (f.JSON != nil && head.IsJSON()) {
		in.Format = f.Name
		return d.readJSON(in, head)
	}
	return readText(in, f)
}

// claimant returns the format that takes a file by its name and its neighbours, or nil.
func (d *detector) claimant(file *source.File) *scan.Format {
	for i, f := range d.formats {
		if f.Text != nil && f.Text.Claims != nil && f.Text.Claims(file) {
			return &d.formats[i]
		}
	}
	return nil
}

// matchText returns the first text format that matches the start of a file, or nil.
func (d *detector) matchText(head scan.Head) *scan.Format {
	if d.byPaths != nil && head.IsJSON() {
		return nil
	}
	return d.firstMatch(head, func(*scan.Text) bool { return true })
}

// matchLog is matchText for a later part of a file, which only some formats look at.
func (d *detector) matchLog(part scan.Head) *scan.Format {
	return d.firstMatch(part, func(text *scan.Text) bool { return text.Anywhere })
}

func (d *detector) firstMatch(head scan.Head, eligible func(*scan.Text) bool) *scan.Format {
	isJSON := head.IsJSON()
	for i, f := range d.formats {
		if f.Text == nil || !eligible(f.Text) || (isJSON && !f.Text.MayBeJSON) {
			continue
		}
		if f.Text.Match(head) {
			return &d.formats[i]
		}
	}
	return nil
}

// errFound ends the search of a log.
var errFound = errors.New("a format matches")

// searchLog looks through a long text for results that follow much other
// output. If it finds some, it reads the file again from its start.
func (d *detector) searchLog(in *scan.Input) error {
	var found *scan.Format
	err := source.Blocks(in.Content, in.File.Limits, func(block []byte, _ int) error {
		found = d.matchLog(scan.Head{File: in.File, Bytes: block})
		if found != nil {
			return errFound
		}
		return nil
	})
	if err == nil {
		return explainUnknown(in)
	}
	if found == nil {
		return err
	}

	if err := in.Reopen(); err != nil {
		return err
	}
	return readText(in, found)
}

// explainEmpty tells an empty result, which is a problem, from any other empty file.
func explainEmpty(in *scan.Input) error {
	// The file may seem empty only because reading it fails.
	if _, err := in.Content.All(in.File.Limits); err != nil {
		return err
	}
	if hasResultName(in.File) {
		return errors.New("the file is empty; did its benchmark finish?")
	}
	return scan.NotResult("it is empty")
}

// explainUTF16 makes a problem of a file that cannot be decoded, if it is meant as a result.
func explainUTF16(file *source.File) error {
	if file.Named || hasResultName(file) {
		return sheet.ErrUnmarkedUTF16
	}
	return scan.NotResult(sheet.ErrUnmarkedUTF16.Error())
}

func hasResultName(file *source.File) bool {
	return hasExtension(file, ".json", ".jsonl") || generic.HasTableName(file)
}

// explainBinary tells a damaged table or archive, which is a problem, from any other binary file.
func explainBinary(head scan.Head) error {
	name := strings.ToLower(head.File.Base())
	namedCompressed := name != source.Uncompressed(name)
	namedTable := generic.HasTableName(head.File)
	namedArchive := hasExtension(head.File, ".tar", ".tgz", ".zip")
	holdsTar := head.Contains("ustar")

	switch {
	case hasExtension(head.File, ".xls"):
		return scan.NotResult(generic.WorkbookAdvice)
	case hasExtension(head.File, ".parquet", ".feather"):
		return scan.NotResult("this is a binary table; save it as CSV")
	case namedTable && namedCompressed && !holdsTar:
		return errors.New("the name promises a compressed table, but the content is not text")
	case namedTable || namedArchive:
		return errors.New("the content is not what the name promises; the file is damaged")
	}
	return scan.NotResult("it is not text")
}

// explainUnknown passes over a text that no format matches.
func explainUnknown(in *scan.Input) error {
	// The text may be unrecognised only because reading it fails.
	if _, err := in.Content.All(in.File.Limits); err != nil {
		return err
	}
	return scan.NotResult("it is in no format that bx knows (see bx-scan --formats)")
}

// hasExtension reports whether a file's name, less any compression suffix, ends in one of the extensions.
func hasExtension(file *source.File, extensions ...string) bool {
	return slices.Contains(extensions, path.Ext(file.PlainBase()))
}
