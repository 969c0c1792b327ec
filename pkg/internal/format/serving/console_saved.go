package serving

import (
	"path"
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// minAgreeingFigures is how many measurements a JSON object must share with a block to be the same run.
const minAgreeingFigures = 2

// A savedResult is an object in a JSON file beside a log.
type savedResult struct {
	// name is that of the file.
	name    string
	members scan.Members
}

// savedResults finds the benchmarks of a log that were saved as JSON too, so that each counts once.
type savedResults struct {
	// file is the log.
	file *source.File
	// opened names the files that have been read, and unmatched holds their objects that no block has matched.
	opened    []string
	unmatched []savedResult
}

// take returns the object that has a benchmark's figures. It looks in the JSON that
// has the log's name, and in the one that the benchmark's arguments name.
func (s *savedResults) take(benchmark *printedBenchmark) (savedResult, bool) {
	name := source.Uncompressed(s.file.Base())
	stem := strings.TrimSuffix(name, path.Ext(name))
	s.open(stem + ".json")
	s.open(stem + ".jsonl")
	if output := benchmark.arguments().First("result_filename", "output_file"); output.IsString() {
		s.open(path.Base(output.Text()))
	}

	i := slices.IndexFunc(s.unmatched, benchmark.agreesWith)
	if i < 0 {
		return savedResult{}, false
	}
	found := s.unmatched[i]
	s.unmatched = slices.Delete(s.unmatched, i, i+1)
	return found, true
}

func (s *savedResults) open(name string) {
	if slices.Contains(s.opened, name) {
		return
	}
	s.opened = append(s.opened, name)

	for _, doc := range readNeighbour(s.file.Sibling(name)) {
		s.unmatched = append(s.unmatched, savedResult{name: name, members: flatMembers(doc)})
	}
}

// flatMembers adds the members of a document's parts to its own, since a script may have put the figures in one.
func flatMembers(doc jsondoc.Node) scan.Members {
	members := doc.Index()
	for _, part := range doc.Members() {
		for key, value := range part.Members() {
			members[key] = first(members[key], value)
		}
	}
	members["failed"] = first(members["failed"], members["failed_requests"])
	return members
}

// agreesWith reports whether an object has some of the block's measurements, and contradicts none of its figures.
func (p *printedBenchmark) agreesWith(saved savedResult) bool {
	agreeing := 0
	for key, printed := range p.figures {
		value := first(saved.members[key], saved.members[keyOfLabel(p.labels[key])])
		if !value.IsNumber() || !printed.IsNumber() || key == "total_output_tokens_retokenized" {
			continue
		}
		if !isSameFigure(value, printed) {
			return false
		}

		// Counts and limits are the same in every repeat, so they show nothing.
		if key == "duration" || strings.HasSuffix(key, "_ms") || strings.HasSuffix(key, "_throughput") {
			agreeing++
		}
	}
	return agreeing >= minAgreeingFigures
}

// keyOfLabel returns the key that a script makes of a label, as output_token_throughput.
func keyOfLabel(label string) string {
	words, _, _ := strings.Cut(strings.ToLower(label), " (")
	return strings.ReplaceAll(words, " ", "_")
}
