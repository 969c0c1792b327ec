package format

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

func isGuideLLMYAML(_ *input, head []byte) bool {
	has := func(text string) bool { return bytes.Contains(head, []byte(text)) }
	return !isJSON(head) && (bytes.HasPrefix(head, []byte("benchmarks:")) || has("\nbenchmarks:")) &&
		(has("generative_benchmark") || has(" request_latency:") || has(" inter_token_latency_ms:") || has(" decode_times:") || has(" strategy_index:") || has(" run_index:"))
}

func readGuideLLMYAML(in *input) error {
	if twin := jsonTwin(in.File); twin != nil && !in.File.Named {
		return scan.Repeat("it repeats " + twin.Base())
	}
	// The parser holds a whole document, so each benchmark's requests are cut out by their indentation.
	var kept []byte
	inBulk := false
	err := source.Lines(in.Content, in.File.Limits, func(text []byte, _ int) error {
		if inBulk = inBulk && (len(text) == 0 || bytes.HasPrefix(text, []byte("   "))); !inBulk {
			kept = append(kept, text...)
			inBulk = string(text) == "  requests:"
		}
		if kept = append(kept, '\n'); int64(len(kept)) > in.File.Limits.Value/8 {
			return errors.New("the YAML report is too large to hold; use its JSON form, or raise --max-value")
		}
		return nil
	})
	if err != nil {
		return err
	}
	doc, err := jsondoc.ParseYAML(kept)
	if err != nil {
		return err
	}
	// YAML has no closing bracket to miss. Whichever way its keys are sorted, these two come late.
	entries := doc.Get("benchmarks").Items()
	if n := len(entries); n > 0 && entries[n-1].Has("metrics") && (!entries[n-1].Has("start_time") || !entries[n-1].Has("type_")) {
		return errors.New("the last benchmark is incomplete; the file is truncated")
	}
	return readGuideLLM(in, doc)
}

// jsonTwin returns the JSON file that has the same name but for its extension, if there is one.
func jsonTwin(file *source.File) *source.File {
	name := source.Uncompressed(file.Base())
	if path.Ext(name) == ".json" {
		return nil
	}
	return file.Sibling(strings.TrimSuffix(name, path.Ext(name)) + ".json")
}
