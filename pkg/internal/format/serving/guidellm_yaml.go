package serving

import (
	"bytes"
	"errors"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// yamlMemoryFactor is roughly how many times its own size a YAML text takes up once it is parsed.
const yamlMemoryFactor = 8

func isGuideLLMYAML(head scan.Head) bool {
	hasBenchmarks := bytes.HasPrefix(head.Bytes, []byte("benchmarks:")) || head.Contains("\nbenchmarks:")
	return hasBenchmarks && head.Contains(
		"generative_benchmark", " request_latency:", " inter_token_latency_ms:",
		" decode_times:", " strategy_index:", " run_index:",
	)
}

func readGuideLLMYAML(in *scan.Input) error {
	if twin := scan.JSONTwin(in.File); twin != nil && !in.File.Named {
		return scan.Repeat("it repeats " + twin.Base())
	}

	text, err := yamlWithoutRequests(in)
	if err != nil {
		return err
	}
	doc, err := jsondoc.ParseYAML(text)
	if err != nil {
		return err
	}
	if isCutShort(doc) {
		return errors.New("the last benchmark is incomplete; the file is truncated")
	}

	r := &reader{in: in}
	return r.readGuideLLM(doc)
}

// yamlWithoutRequests returns the report with blank lines in place of each benchmark's
// requests. The parser holds a whole document, so they are cut out before it, by
// their indentation. The blank lines keep the line numbers in its errors right.
func yamlWithoutRequests(in *scan.Input) ([]byte, error) {
	const (
		requestsKey    = "  requests:"
		requestsIndent = "   "
	)

	var kept []byte
	inRequests := false
	err := in.Lines(func(line source.Line) error {
		isNested := line.Text == "" || strings.HasPrefix(line.Text, requestsIndent)
		if !inRequests || !isNested {
			kept = append(kept, line.Text...)
			inRequests = line.Text == requestsKey
		}
		kept = append(kept, '\n')

		if int64(len(kept)) > in.File.Limits.Value/yamlMemoryFactor {
			return errors.New("the YAML report is too large to hold; use its JSON form, or raise --max-value")
		}
		return nil
	})
	return kept, err
}

// isCutShort finds a truncated report, although YAML has no closing bracket to miss.
// Whichever way a benchmark's keys are sorted, start_time or type_ comes after its metrics.
func isCutShort(report jsondoc.Node) bool {
	entries := report.Get("benchmarks").Items()
	if len(entries) == 0 {
		return false
	}

	last := entries[len(entries)-1]
	return last.Has("metrics") && (!last.Has("start_time") || !last.Has("type_"))
}
