package record

import (
	"encoding/json"
	"testing"
)

func TestInferKeepsTheSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"16": `16`, "-0.5": `-0.5`, "true": `true`,
		"1.10": `"1.10"`, "007": `"007"`, "1e3": `"1e3"`, "True": `"True"`, "NaN": `"NaN"`,
		"": `null`, "n/a": `null`, "UNKNOWN": `null`,
	} {
		got, err := json.Marshal(Infer(text).Clone())
		if err != nil || string(got) != want {
			t.Errorf("%q is written as %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestFloatReadsNumbersAndTextAlike(t *testing.T) {
	for _, value := range []Value{Number(1.1), Text("1.10")} {
		if x, ok := value.Float(); !ok || x != 1.1 {
			t.Errorf("%v gives %v, %v", value, x, ok)
		}
	}
	for _, value := range []Value{{}, Text("inf"), Infer("true")} {
		if x, ok := value.Float(); ok {
			t.Errorf("%q gives %v", value, x)
		}
	}
}
