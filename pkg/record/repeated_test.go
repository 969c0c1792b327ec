package record

import (
	"bytes"
	"reflect"
	"slices"
	"testing"
)

// recordsWithRepeats gives random records, among which each stat comes twice, as for two metrics.
func recordsWithRepeats(t *testing.T) (records []Record) {
	forRandomRecords(t, func(rec Record) {
		records = append(records, rec)
		if stat, isStat := rec.(*Stat); isStat {
			next := *stat
			next.Metric += "2"
			records = append(records, &next)
		}
	})
	return records
}

func TestAppendAllWritesWhatEncodingJSONWrites(t *testing.T) {
	records := recordsWithRepeats(t)
	var want []byte
	for _, rec := range records {
		want = append(want, standardLine(t, rec)...)
	}

	got, err := AppendAll(nil, records)
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d other bytes for %d, and the error %v", len(got), len(want), err)
	}
}

func TestADecoderReadsWhatDecodeReadsAndKeepsNoneOfItsInput(t *testing.T) {
	var decoder Decoder
	for _, rec := range recordsWithRepeats(t) {
		line := standardLine(t, rec)
		want, err := Decode(slices.Clone(line))
		if err != nil {
			t.Fatal(err)
		}

		got, err := decoder.Decode(line)
		clear(line)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("error %v\n got %+v\nwant %+v", err, got, want)
		}
	}
}

func TestAnErrorKeepsNoneOfItsInput(t *testing.T) {
	for _, text := range []string{
		`{"kind":"run","metrics":{"ttft":"slow"}}`,
		`{"kind":"run","seq":"first"}`,
		`{"kind":"stat","values":[1,x]}`,
		`{"kind":"run","v":"next"}`,
	} {
		line := []byte(text)
		_, err := Decode(line)
		if err == nil {
			t.Fatalf("%s is accepted", text)
		}

		before := err.Error()
		clear(line)
		if err.Error() != before {
			t.Errorf("%q became %q", before, err)
		}
	}
}
