package record

import (
	"reflect"
	"strings"
	"testing"
)

// The lines in these tests have the fields and the wording of the first release.

// rolesOf decodes a line, and lists its roles as "key=role".
func rolesOf(t *testing.T, line string) string {
	t.Helper()
	roles := reflect.ValueOf(mustDecode(t, line)).Elem().FieldByName("Roles").Interface().(Roles)

	var pairs []string
	for _, role := range roles {
		pairs = append(pairs, role.Key+"="+role.Value)
	}
	return strings.Join(pairs, " ")
}

const (
	nixlConfig = `"config":{"case":"Expansion","nodes":2,"node":0,"phase":1,"rank":3}`
	nixlRoles  = "case=case node=placement phase=phase rank=peer"
)

func TestSavedNIXLRunGetsRolesAndItsFolder(t *testing.T) {
	const line = `{"kind":"run","format":"nixl","source":"job/0/nixl-ep-node-0.log",` + nixlConfig +
		`,"axis":"rank","metrics":{"bandwidth":185},"meta":{"dir":"job/0","iteration":0,"slurm_job":7}}`

	if got, want := rolesOf(t, line), nixlRoles+" slurm_job=per-run"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if folder := mustDecode(t, line).(*Run).Folder; folder != "job/0" {
		t.Errorf("the folder is %q", folder)
	}
}

func TestEveryNIXLMetricBringsItsRoles(t *testing.T) {
	metrics := []string{"bandwidth", "avg_time", "min_time", "max_time"}
	for _, half := range []string{"dispatch", "combine"} {
		for _, measure := range []string{"bandwidth", "time", "send_time", "recv_time", "total_time"} {
			metrics = append(metrics, half+"_"+measure)
		}
	}

	for _, metric := range metrics {
		for _, line := range []string{
			`{"kind":"group",` + nixlConfig + `,"n":2,"values":{"` + metric + `":[1,2]}}`,
			`{"kind":"stat",` + nixlConfig + `,"metric":"` + metric + `","n":2,"values":[1,2]}`,
			`{"kind":"diff",` + nixlConfig + `,"by":"side","metric":"` + metric + `"}`,
			`{"kind":"fit",` + nixlConfig + `,"x":"tokens","y":"` + metric + `"}`,
		} {
			if got := rolesOf(t, line); got != nixlRoles {
				t.Errorf("%s has the roles %q", line, got)
			}
		}
	}
}

func TestSavedKeysGetTheRolesThatTheirNamesHad(t *testing.T) {
	for line, want := range map[string]string{
		`{"kind":"run","config":{"rank":1,"node":"a","case":"x"}}`:            "rank=peer case=case",
		`{"kind":"run","config":{"sweep":"out/a"},"meta":{"episode":3}}`:      "sweep=path episode=per-run",
		`{"kind":"run","meta":{"step_rate":2}}`:                               "step_rate=axis-rate",
		`{"kind":"run","meta":{"step_type":"constant"}}`:                      "step_type=axis-type",
		`{"kind":"run","config":{"tag":"a"},"meta":{"label":"b","host":"c"}}`: "label=label",
		`{"kind":"stat","config":{"node":16},"metric":"dispatch_queue"}`:      "",
		`{"kind":"diff","config":{"model":"a"},"by":"sweep"}`:                 "sweep=path",

		// An axis of ranks meant peers, whatever was measured.
		`{"kind":"run","config":{"rank":1},"axis":"rank"}`:                      "rank=peer",
		`{"kind":"group","config":{"rank":1},"axis":"rank","values":{"t":[1]}}`: "rank=peer",
		`{"kind":"stat","config":{"rank":1},"axis":"rank","metric":"t"}`:        "rank=peer",
	} {
		if got := rolesOf(t, line); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestDeclaredRolesAreLeftAlone(t *testing.T) {
	for line, want := range map[string]string{
		`{"kind":"run","format":"nixl",` + nixlConfig + `,"roles":{"nodes":"case"}}`: "nodes=case",
		`{"kind":"stat","metric":"bandwidth",` + nixlConfig + `,"roles":{}}`:         "",
	} {
		if got := rolesOf(t, line); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestSavedMixedFlagsGetTheirBasis(t *testing.T) {
	tests := []struct{ message, fix, want string }{
		{
			message: "threads looks like a setting, but being numeric it is graded as a metric; group by it",
			fix:     "bx-group --by name,threads",
			want:    BasisNumericSetting,
		},
		{
			message: "each run averages unlike phases, whose bandwidth ranges from 90 to 180; split them",
			fix:     "bx-group --with phase",
			want:    BasisPhases,
		},
		{
			message: "the runs fall into 2 folders that each hold several (a and b); if those are different settings",
			fix:     "bx-group --with dir",
			want:    BasisPlaces,
		},
		{message: "the runs differ in host (a and b)", fix: "bx-group --with host", want: BasisKeys},
	}
	for _, test := range tests {
		flag := `{"type":"mixed","message":"` + test.message + `","fix":"` + test.fix + `"}`
		group := mustDecode(t, `{"kind":"group","flags":[`+flag+`,{"type":"note","message":"being numeric"}]}`).(*Group)
		if group.Flags[0].Basis != test.want || group.Flags[1].Basis != "" {
			t.Errorf("got %+v, want the basis %q for the first alone", group.Flags, test.want)
		}
	}
}

func TestSavedFlagsWithACVGetTheirCause(t *testing.T) {
	stat := mustDecode(t, `{"kind":"stat","flags":[
		{"type":"outlier","message":"run 3 is 20% above the median; without that the CV is 0.50%","cv_without":0.5},
		{"type":"errors","message":"2 of 100 requests failed"},
		{"type":"drift","message":"it rises; without that the CV is 1.00%","cv_without":1,"cause":"as declared"}
	]}`).(*Stat)

	for i, want := range []string{"run 3 is 20% above the median", "", "as declared"} {
		if got := stat.Flags[i].Cause; got != want {
			t.Errorf("flag %d: got the cause %q, want %q", i, got, want)
		}
	}
}

func TestSavedReasonsForDroppingAreSplit(t *testing.T) {
	const note = "in the order listed, as the order of the runs is not known"
	stat := mustDecode(t, `{"kind":"stat","dropped":[
		{"value":9,"reason":"--drop-first 1, `+note+`"},
		{"value":7,"reason":"--drop-outliers"}
	]}`).(*Stat)

	want := []Dropped{
		{Value: 9, Reason: "--drop-first 1, " + note, Option: "--drop-first 1", Note: note},
		{Value: 7, Reason: "--drop-outliers", Option: "--drop-outliers"},
	}
	if !reflect.DeepEqual(stat.Dropped, want) {
		t.Errorf("got %+v, want %+v", stat.Dropped, want)
	}
}
