package command

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// testdata/v1.ndjson stands for what users have saved. It is never regenerated.
func TestVersionOneRecordsStayReadable(t *testing.T) {
	saved := fixture.Read(t, fixture.Root("testdata", "v1.ndjson"))
	kinds := map[string]bool{}
	for line := range strings.Lines(saved) {
		rec, err := record.Decode([]byte(line))
		if err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		kinds[rec.Kind()] = true
		again, err := record.Append(nil, rec)
		var before, after any
		if err != nil || json.Unmarshal([]byte(line), &before) != nil || json.Unmarshal(again, &after) != nil || !holds(after, before) {
			t.Errorf("%v: read\n%sas\n%s", err, line, again)
		}
	}
	if len(kinds) != 7 {
		t.Errorf("the kinds are only %v", kinds)
	}
	for _, format := range []string{"md", "csv", "json", "svg", "png", "html"} {
		pipe(t, saved, "bx-render", format)
	}
	for _, filter := range []string{"bx-group", "bx-cv"} {
		report := pipe(t, saved, filter, "|", "bx-render", "md")
		for _, want := range []string{"# Comparison", "# Repeatability", "# Trendlines", "no elapsed time"} {
			if !strings.Contains(report, want) {
				t.Errorf("after %s the report lacks %q", filter, want)
			}
		}
	}
}

// holds reports whether a JSON value has all of another, as later releases may add fields.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, ok := whole.(map[string]any)
		for key, value := range part {
			ok = ok && holds(object[key], value)
		}
		return ok
	case []any:
		list, ok := whole.([]any)
		ok = ok && len(list) == len(part)
		for i, value := range part {
			ok = ok && holds(list[i], value)
		}
		return ok
	}
	return reflect.DeepEqual(whole, part)
}
