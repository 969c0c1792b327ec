package record

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// testdata/v1.ndjson stands for what users have saved. It is never regenerated.
func TestVersionOneRecordsKeepEveryField(t *testing.T) {
	kinds := map[string]bool{}
	for saved := range strings.Lines(fixture.Read(t, fixture.Root("testdata", "v1.ndjson"))) {
		rec := mustDecode(t, saved)
		kinds[rec.Kind()] = true

		rewritten := mustEncode(t, rec)
		if !includes(parseJSON(t, rewritten), parseJSON(t, saved)) {
			t.Errorf("read\n%sas\n%s", saved, rewritten)
		}
	}

	const kindsInVersionOne = 7
	if len(kinds) != kindsInVersionOne {
		t.Errorf("the kinds are only %v", kinds)
	}
}

func parseJSON(t *testing.T, text string) any {
	t.Helper()
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// includes reports whether a JSON value has all of another. It may have more fields,
// since later releases add them.
func includes(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, isObject := whole.(map[string]any)
		return isObject && includesMembers(object, part)
	case []any:
		list, isList := whole.([]any)
		return isList && slices.EqualFunc(list, part, includes)
	}
	return whole == part
}

func includesMembers(whole, part map[string]any) bool {
	for key, want := range part {
		got, isPresent := whole[key]
		if !isPresent || !includes(got, want) {
			return false
		}
	}
	return true
}
