package format

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// A detector chooses the reader for each file.
type detector struct {
	options Options
	formats []*Format
	// forced is the format that the user named, if any.
	forced *Format
	pruner *jsondoc.Pruner
	paths  *selection
}

// Reader returns the function that reads any known file under the options.
func Reader(options Options) scan.Func {
	d := &detector{options: options, formats: formats, paths: newSelection(options)}
	if i := slices.Index(Names(), options.Forced); i >= 0 {
		d.forced, d.formats = formats[i], formats[i:i+1]
	}
	var rules []jsondoc.Rule
	for _, f := range d.formats {
		rules = append(rules, f.bulk...)
	}
	if d.paths == nil && len(rules) > 0 {
		d.pruner = jsondoc.NewPruner(rules...)
	}
	return d.read
}

// Companion says why a file belongs to results that are read elsewhere, or returns nil.
func Companion(file *source.File) error {
	for _, f := range formats {
		if f.companion == nil {
			continue
		}
		why := f.companion(file)
		if strings.HasPrefix(why, "it describes") {
			return scan.Companion(why)
		}
		if why != "" {
			return scan.Repeat(why)
		}
	}
	return nil
}

func (d *detector) read(base *scan.Input) error {
	base.All = d.options.All
	in := &input{Input: base, Options: &d.options, converter: plain.Converter{Settings: d.options.Configs}}
	defer func() {
		if text := in.converter.UnreadTime; text != "" {
			in.Sink.Note(fmt.Sprintf("%s: times such as %.40q are not read, so the order of the runs is unknown; write them like 2026-03-01T10:00:00", in.File.Name, text))
		}
	}()
	for _, f := range d.formats {
		if f.claims != nil && f.claims(in.File) {
			return f.readStream(in)
		}
	}
	head := in.Content.Head()
	start := bytes.TrimLeft(head, " \t\r\n")
	looksJSON := isJSON(start)
	if len(start) == 0 && len(head) < source.HeadSize {
		return empty(in)
	}
	if d.forced != nil {
		if in.Format = d.forced.Name; d.forced.readStream != nil && (d.forced.readDoc == nil || !looksJSON) {
			return d.forced.readStream(in)
		}
		return d.readJSON(in, head)
	}
	if !looksJSON || d.paths == nil {
		for _, f := range d.formats {
			if f.isStream != nil && f.isStream(in, head) {
				in.Format = f.Name
				return f.readStream(in)
			}
		}
	}
	switch {
	case looksJSON || hasJSONName(in.File):
		return d.readJSON(in, head)
	case bytes.Count(head, []byte{0}) > 8:
		return notText(in, head)
	case len(head) == source.HeadSize:
		return d.searchLog(in)
	}
	return unknown(in)
}

// jsonStart tells JSON from logs whose lines start like "[INFO]" or "[2026-01-01".
var jsonStart = regexp.MustCompile(`^(?:\{\s*(?:["}]|$)|\[\s*(?:[\[{"\]]|$))`)

func isJSON(head []byte) bool {
	head = bytes.TrimLeft(head, " \t\r\n")
	return bytes.HasPrefix(head, []byte(`{"`)) || jsonStart.Match(head[:min(len(head), 256)])
}

func hasJSONName(file *source.File) bool {
	return slices.Contains([]string{".json", ".jsonl", ".ndjson"}, path.Ext(file.PlainBase()))
}

func empty(in *input) error {
	if _, err := in.Content.All(in.File.Limits); err != nil {
		return err
	}
	if ext := path.Ext(in.File.PlainBase()); ext == ".json" || ext == ".jsonl" || hasTableName(in.File) {
		return errors.New("the file is empty; did its benchmark finish?")
	}
	return scan.NotResult("it is empty")
}

func notText(in *input, head []byte) error {
	name := strings.ToLower(in.File.Base())
	switch {
	case name != source.Uncompressed(name) && !bytes.Contains(head, []byte("ustar")) && hasTableName(in.File):
		return errors.New("the name promises a compressed table, but the content is not text")
	case hasTableName(in.File), slices.Contains([]string{".tar", ".tgz", ".zip"}, path.Ext(in.File.PlainBase())):
		return errors.New("the content is not what the name promises; the file is damaged")
	}
	return scan.NotResult("it is not text")
}

func unknown(in *input) error {
	if _, err := in.Content.All(in.File.Limits); err != nil {
		return err
	}
	return scan.NotResult("it is in no format that bx knows (see bx-scan --formats)")
}

// searchLog looks through a long text for results that follow much other output.
func (d *detector) searchLog(in *input) error {
	var found *Format
	stop := errors.New("found")
	err := source.Blocks(in.Content, in.File.Limits, func(block []byte, _ int) error {
		for _, f := range d.formats {
			if f.isLog && f.isStream(in, block) {
				found = f
				return stop
			}
		}
		return nil
	})
	if found == nil && err == nil {
		return unknown(in)
	}
	if found == nil {
		return err
	}
	if err := in.Reopen(); err != nil {
		return err
	}
	in.Format = found.Name
	return found.readStream(in)
}
