package scan

import (
	"testing"

	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

func TestCopyKeysTakesOnlyTheNamedScalars(t *testing.T) {
	object := jsondoc.Parse(`{"n": 2, "name": "a", "none": null, "inner": {"x": 1}, "other": 3}`).Index()

	var fields record.Fields
	CopyKeys(&fields, object, "name", "n", "none", "inner", "missing")
	check(t, "fields", fields, "[{name a} {n 2}]")
}

func TestLabelsGiveWayToKeysInUseAndWithholdCredentials(t *testing.T) {
	fields := fieldsOf("name=own")
	CopyLabels(&fields, jsondoc.Parse(`{"name": "x", "size": "8", "api_key": "k", "date": 1, "inner": {}}`), "date")

	text, err := fields.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	check(t, "fields", string(text), `{"name":"own","param_name":"x","size":8,"api_key":"`+secret.Withhold("k")+`"}`)
}

func TestStampOfReadsTimesAndEpochs(t *testing.T) {
	for text, want := range map[string]string{
		`"2026-03-01T11:00:00+01:00"`: "2026-03-01T10:00:00Z",
		`1772359200`:                  "2026-03-01T10:00:00Z",
		`12`:                          "",
		`"soon"`:                      "",
	} {
		check(t, text, StampOf(jsondoc.Parse(text)), want)
	}
}

func TestNumbersKeepsThePlaceOfWhatIsNoNumber(t *testing.T) {
	check(t, "numbers", Numbers(jsondoc.Parse(`[1, null, "2", "x"]`)), "[1 NaN 2 NaN]")
}

func TestParseObjectRefusesOtherValues(t *testing.T) {
	for text, wantOK := range map[string]bool{`{"a": 1}`: true, `[]`: false, `{"a":`: false} {
		if _, err := ParseObject([]byte(text)); (err == nil) != wantOK {
			t.Errorf("%s gives the error %v", text, err)
		}
	}
}

func TestJSONTwinHasTheSameStem(t *testing.T) {
	var twins []string
	for file := range filesOf(t, map[string]string{"a.csv.gz": "", "a.json": "", "b.csv": ""}) {
		if twin := JSONTwin(file); twin != nil {
			twins = append(twins, file.Name+" has "+twin.Name)
		}
	}
	check(t, "twins", twins, "[a.csv.gz has a.json]")
}
