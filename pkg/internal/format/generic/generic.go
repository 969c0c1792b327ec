// Package generic reads results that come from no known tool: tables, plain JSON
// records, and any JSON by the paths that the user gives. It takes such a file and
// the user's [Options], and gives a run for each row or object. Package plain
// decides which fields are settings and which are metrics.
//
// Start with json.go. Tables are read in csv.go, and paths in paths.go.
// requests.go makes one run of a file that has a row for each request.
package generic

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// Options are the user's choices about tables and JSON.
type Options struct {
	// Each is the gjson path of the elements that are runs.
	Each string
	// Configs and Metrics hold "NAME=PATH", or a name that is its own path.
	// In Configs, a bare name also makes a numeric column or field a setting.
	Configs []string
	Metrics []string
	// Decimal is the decimal mark of tables, "point" or "comma". "" infers it.
	Decimal string
	// PerRequest says that each row is a request, and a file is one run.
	PerRequest bool
}

// AddConfig adds "NAME=PATH", or names with commas between them, to Configs.
func (o *Options) AddConfig(text string) error {
	if text == "" || strings.HasPrefix(text, "=") || strings.HasSuffix(text, "=") {
		return errors.New("want NAME or NAME=PATH")
	}

	// A path may have commas of its own.
	if hasPath(text) {
		o.Configs = append(o.Configs, text)
	} else {
		o.Configs = append(o.Configs, strings.Split(text, ",")...)
	}
	return nil
}

// HasPaths reports whether all JSON is to be read by [Paths].
func (o *Options) HasPaths() bool {
	return o.Each != "" || len(o.Metrics) > 0 || slices.ContainsFunc(o.Configs, hasPath)
}

// settingNames returns the names in Configs, without their paths.
func (o *Options) settingNames() []string {
	return lists.Map(o.Configs, func(entry string) string { return parseNamedPath(entry).name })
}

func hasPath(entry string) bool { return strings.Contains(entry, "=") }

// A converter makes runs of the rows or objects of one file.
type converter struct {
	plain.Converter
	// These say of which doubts the user has been told.
	notedTime    bool
	notedPercent bool
	// row is filled again for each record, which is quick if that is like the one before.
	row record.Run
}

func newConverter(in *scan.Input, options Options) *converter {
	c := &converter{}
	c.Settings = options.Configs
	c.PerRequest = options.PerRequest
	c.Limits = in.File.Limits
	return c
}

// noteDoubts tells the user of what the rows so far leave in doubt.
func (c *converter) noteDoubts(in *scan.Input) {
	c.noteUnreadTime(in)
	c.noteLatePercent(in)
}

// noteLatePercent tells the user, once for the file, if a share of requests has been read in two ways.
func (c *converter) noteLatePercent(in *scan.Input) {
	if c.LatePercent == "" || c.notedPercent {
		return
	}

	const message = "%s: %s was read as a fraction until a value above 1 showed it to be in percent, " +
		"so the earlier runs have wrong counts of errors; name it %s_pct"
	in.Sink.Note(fmt.Sprintf(message, in.File.Name, c.LatePercent, c.LatePercent))
	c.notedPercent = true
}

// noteUnreadTime tells the user, once for the file, if a time stamp could not be read.
func (c *converter) noteUnreadTime(in *scan.Input) {
	if c.UnreadTime == "" || c.notedTime {
		return
	}

	const message = "%s: times such as %.40q are not read, so the order of the runs is unknown; " +
		"write them like 2026-03-01T10:00:00"
	in.Sink.Note(fmt.Sprintf(message, in.File.Name, c.UnreadTime))
	c.notedTime = true
}
