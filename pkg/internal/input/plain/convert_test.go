package plain

import (
	"encoding/json"
	"errors"
	"testing"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

func convert(t *testing.T, c *Converter, object string, run *record.Run) {
	t.Helper()
	if err := c.Object(jsondoc.Parse(object), run); err != nil {
		t.Fatalf("%s: %v", object, err)
	}
}

// wantFields compares the given fields of a run's JSON. A field that should be absent is given as null.
func wantFields(t *testing.T, run *record.Run, want string) {
	t.Helper()
	data, err := json.Marshal(run)
	if err != nil {
		t.Fatal(err)
	}

	got := jsondoc.Parse(string(data))
	for key, value := range jsondoc.Parse(want).Members() {
		if got.Get(key).Text() != value.Text() {
			t.Errorf("%s: got %s, want %s", key, got.Get(key).Raw(), value.Raw())
		}
	}
}

func TestFieldsGoByTheirNamesAndTypes(t *testing.T) {
	for name, test := range map[string]struct{ object, want string }{
		"text is config and numbers are metrics": {
			object: `{"db":{"name":" pg ","warm":true},"latency (ms)":2,"a":null,"b":"N/A","c":1e999}`,
			want:   `{"config":{"db.name":"pg","db.warm":true},"metrics":{"latency":2},"units":{"latency":"ms"}}`,
		},
		"a declared setting or a version is config": {
			object: `{"Threads":8,"version":1.10,"x":1}`,
			want:   `{"config":{"Threads":8,"version":"1.10"},"metrics":{"x":1}}`,
		},
		"what differs in every run is meta": {
			object: `{"seed":7,"samples":[1.5,2],"shape":[1,2],"x":1}`,
			want:   `{"config":{"shape":"[1,2]"},"meta":{"seed":7,"samples":"[1.5,2]"}}`,
		},
		"a large time is a time stamp": {
			object: `{"time":1000000000,"when":"2026-03-01","x":1}`,
			want:   `{"time":"2001-09-09T01:46:40Z","config":{},"metrics":{"x":1}}`,
		},
		"a small time is a metric": {
			object: `{"time":1.5,"size":"64"}`,
			want:   `{"time":null,"config":{"size":"64"},"metrics":{"time":1.5}}`,
		},
		"quoted numbers are metrics where there is no other": {
			object: `{"x":"1.5"}`,
			want:   `{"metrics":{"x":1.5}}`,
		},
		"a quoted number with a unit is a metric": {
			object: `{"x":1,"size":"64","wait_ms":"2"}`,
			want:   `{"config":{"size":"64"},"metrics":{"x":1,"wait_ms":2}}`,
		},
		"a bad status fails the run": {
			object: `{"status":"Timeout"}`,
			want:   `{"status":"failed","reason":"its status is Timeout"}`,
		},
		"a good status is dropped": {
			object: `{"status":"ok","x":1}`,
			want:   `{"status":null,"config":{}}`,
		},
		"any other status is config": {
			object: `{"status":"warm","x":1}`,
			want:   `{"status":null,"config":{"status":"warm"}}`,
		},
		"credentials are withheld, and a count of tokens is none": {
			object: `{"api_key":"abc","password":1234,"total_token":5}`,
			want: `{"config":{},"metrics":{"total_token":5},` +
				`"meta":{"api_key":"REDACTED-ba","password":"REDACTED-03"}}`,
		},
		"some names have roles": {
			object: `{"case":"a","sweep":"runs/1","label":"2026-03-01","x":1}`,
			want:   `{"roles":{"case":"case","sweep":"path","label":"label"}}`,
		},
		"the same names have none elsewhere": {
			object: `{"case":3,"label":"a"}`,
			want:   `{"roles":null}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var run record.Run
			convert(t, &Converter{Settings: []string{"threads"}}, test.object, &run)
			wantFields(t, &run, test.want)
		})
	}
}

func TestARecordWithoutNumbersIsAFault(t *testing.T) {
	var c Converter
	err := c.Row([]Cell{{Key: "name", Text: "a"}}, &record.Run{})
	if !errors.Is(err, ErrNoMetric) {
		t.Errorf("got %v", err)
	}
}

func TestAKeyThatHeldAMetricTakesQuotedNumbers(t *testing.T) {
	var c Converter
	var run record.Run
	convert(t, &c, `{"x":1,"y":2}`, &run)
	convert(t, &c, `{"x":3,"y":"4"}`, &run)
	wantFields(t, &run, `{"metrics":{"x":3,"y":4}}`)
}

func TestTheFirstUnreadTimeIsRemembered(t *testing.T) {
	var c Converter
	var run record.Run
	convert(t, &c, `{"date":"last Monday","x":1}`, &run)
	convert(t, &c, `{"date":"today","x":1}`, &run)

	wantFields(t, &run, `{"time":null,"meta":{"date":"today"}}`)
	if c.UnreadTime != "last Monday" {
		t.Errorf("got %q", c.UnreadTime)
	}
}

func TestLaterRecordsShareNoRolesWithACopyOfTheRun(t *testing.T) {
	for _, later := range []string{`{"case":"b","x":2}`, `{"sweep":"b","x":2}`} {
		var c Converter
		var run record.Run
		convert(t, &c, `{"case":"a","x":1}`, &run)
		kept := run

		convert(t, &c, later, &run)
		run.Roles[0].Value = "changed"
		wantFields(t, &kept, `{"roles":{"case":"case"}}`)
	}
}
