package record

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// randomRunRefs gives stretches of runs that differ only in their names, with others between them.
func randomRunRefs(random *rand.Rand) []RunRef {
	names := []string{"a1", "b2", "a longer name", "", `quo"ted`, "é", "x]"}
	kinds := []RunRef{
		{Source: "a.csv"},
		{Source: `the "run" of b]`, Requests: 3},
		{},
		{Source: "a.csv", Meta: &Fields{{Key: "gpu", Value: Number(1)}}},
	}

	var refs []RunRef
	for range 1 + random.IntN(5) {
		ref := kinds[random.IntN(len(kinds))]
		for range 1 + random.IntN(6) {
			ref.Run = names[random.IntN(len(names))]
			refs = append(refs, ref)
		}
	}
	return refs
}

func TestListsOfRunsAgreeWithEncodingJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 1))
	for range 2000 {
		refs := randomRunRefs(random)
		want, err := json.Marshal(refs)
		if err != nil {
			t.Fatal(err)
		}

		written, err := marshal(runRefListCodec, refs)
		if err != nil || string(written) != string(want) {
			t.Fatalf("got %s, %v; want %s", written, err, want)
		}

		var read []RunRef
		err = unmarshal(runRefListCodec, want, &read)
		if err != nil || !reflect.DeepEqual(read, refs) {
			t.Fatalf("%s was read as %+v, %v", want, read, err)
		}
	}
}

func TestAFaultAmongLikeRunsIsNamed(t *testing.T) {
	line := `{"kind":"group","runs":[{"run":"a","errors":1},{"run":"b","errors":1},{"run":"c","errors":"1"}]}`
	_, err := Decode([]byte(line))
	if err == nil || !strings.Contains(err.Error(), `"runs.2.errors" has the wrong type`) {
		t.Errorf("got %v", err)
	}
}
