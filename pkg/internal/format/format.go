// Package format recognises result files by their content and reads them as runs.
// Each format has a file of its own, and a line in the table here.
package format

import (
	"errors"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// formats is tried in order, so the most general come last.
var formats = []*Format{
	&guideLLM,
	&vllm,
	&sglang,
	&aiperf,
	&hyperfine,
	&goBench,
	&googleBenchmark,
	&jmh,
	&pytestBenchmark,
	&criterion,
	&nixlEP,
	&powerschedLog,
	&interUSS,
	&loadOperations,
	&delimited,
	&plainJSON,
}

// A Format is one kind of result file. It is read as JSON documents, as a
// stream of its own, or in both ways.
type Format struct {
	Name, About string

	// isDoc and readDoc see one document: a file, a line, or an element of a top-level array.
	isDoc   func(doc jsondoc.Node) bool
	readDoc func(in *input, doc jsondoc.Node) error
	// bulk names the large parts that documents are read without.
	bulk []jsondoc.Rule

	// isStream sees the first bytes of a file, which readStream then reads.
	isStream   func(in *input, head []byte) bool
	readStream func(in *input) error
	// isLog says that isStream should see all of a file that nothing else claims.
	isLog bool

	// claims gives readStream a file by its name and its neighbours, whatever it holds.
	claims func(file *source.File) bool
	// companion says why a file is not read in its own right, or returns "".
	companion func(file *source.File) string
}

// All returns the formats.
func All() []*Format { return formats }

// Names returns the names of the formats.
func Names() []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.Name
	}
	return names
}

// Options are the user's choices about reading.
type Options struct {
	// All adds the metrics that are left out by default.
	All bool
	// Forced names the format of every file; "" recognises each.
	Forced string
	// Each, Configs and Metrics read any JSON by gjson paths. An entry is
	// "name=PATH", or a bare name, which in Configs also makes a column a setting.
	Each             string
	Configs, Metrics []string
	// Decimal is the decimal mark of CSV files; "" infers it.
	Decimal string
	// Cumulative and PerEpisode say what powersched's savings cover; with neither, each log decides.
	Cumulative, PerEpisode bool
}

// Check refuses options that contradict each other.
func (o *Options) Check() error {
	if o.Cumulative && o.PerEpisode {
		return errors.New("give --cumulative or --per-episode, not both")
	}
	return nil
}

// AddConfig adds "name=PATH", or names with commas between them, to Configs.
func (o *Options) AddConfig(text string) error {
	if strings.HasPrefix(text, "=") || strings.HasSuffix(text, "=") || text == "" {
		return errors.New("want NAME or NAME=PATH")
	}
	if strings.Contains(text, "=") {
		o.Configs = append(o.Configs, text)
	} else {
		o.Configs = append(o.Configs, strings.Split(text, ",")...)
	}
	return nil
}

// An input is a file being read, with the options that apply.
type input struct {
	*scan.Input
	*Options
	// line is where the current document starts; index counts the documents before it.
	line, index int
	// alone says that the document is neither a line among lines nor an element of an array.
	alone     bool
	converter plain.Converter
	// settings is the sidecar, once it has been looked for.
	settings *sidecar
	// lastExport identifies the results of hyperfine's previous document.
	lastExport []string
}
