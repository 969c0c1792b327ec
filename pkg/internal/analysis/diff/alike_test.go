package diff

import (
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

func timeWith(config string) Input {
	return side(statOf(config, "time", around(100)...))
}

// withMeta returns a side that has one key in its meta.
func withMeta(setting, role string) Input {
	input := timeWith("")
	s := input.Stats[0]
	s.Meta = statOf(setting, "").Config
	s.Roles.Set(s.Meta[0].Key, role)
	return input
}

func TestSidesMayDifferInWhatIsUnderTest(t *testing.T) {
	const keys = "version commit build model model_size tp_size kv_cache_size compiler strategy generate userspace"
	for key := range strings.FieldsSeq(keys) {
		result := resultOf(t, gateAt(5), timeWith(key+"=1"), timeWith(key+"=2"))
		wantGate(t, result, record.GatePass, "")
		wantEqual(t, "notes", result.Notes, []string{"overlooked: the sides also differ in " + key + " (1, 2)"})
	}
}

func TestStatusLoadAndWorkloadMustBeAccepted(t *testing.T) {
	const keys = `status success exit_code build_status concurrency request_rate numUsers threads batch_size size
		input_len dataset dataset_version n`
	for key := range strings.FieldsSeq(keys) {
		older := timeWith(key + "=1")
		newer := side(statOf(key+"=2", "time", around(150)...))
		options := gateAt(5)

		result := resultOf(t, options, older, newer)
		wantGate(t, result, record.GateInconclusive, "`--accept "+key+"`")
		wantEqual(t, "verdict", result.Diffs[0].Verdict, record.Worse)

		options.Accept = []string{key}
		wantGate(t, resultOf(t, options, older, newer), record.GateFail, "+50.0%")
	}
}

func TestAxisIsALoadUnlessItIsAVersion(t *testing.T) {
	for key, want := range map[string]string{"lambda": record.GateInconclusive, "version": record.GatePass} {
		older := timeWith(key + "=1")
		older.Stats[0].Axis = key
		wantGate(t, resultOf(t, gateAt(5), older, timeWith(key+"=2")), want, "")
	}
}

func TestMetaIsComparedByItsRoles(t *testing.T) {
	const pass, open = record.GatePass, record.GateInconclusive
	tests := []struct {
		base, other, role string
		gate              string
		isTold            bool
	}{
		{base: "words=100", other: "words=126", role: record.RoleLength, gate: open, isTold: true},
		{base: "words=100", other: "words=120", role: record.RoleLength, gate: pass, isTold: true},
		{base: "words=100", other: "words=101", role: record.RoleLength, gate: pass},
		{base: "burst=1", other: "burst=2", role: record.RoleLoad, gate: open, isTold: true},
		{base: "corpus=a", other: "corpus=b", role: record.RoleWorkload, gate: open, isTold: true},
		{base: "eager=no", other: "eager=yes", role: record.RoleSetting, gate: pass, isTold: true},
		{base: "load_avg=1", other: "load_avg=2", gate: pass, isTold: true},
		{base: "ticket=1", other: "ticket=2", role: record.RolePerRun, gate: pass},
		{base: "old_field=1", other: "new_field=2", role: record.RoleLoad, gate: pass},
	}
	for _, test := range tests {
		result := resultOf(t, gateAt(5), withMeta(test.base, test.role), withMeta(test.other, test.role))
		wantGate(t, result, test.gate, "")
		wantEqual(t, test.other+" is on stderr", len(result.Notes) == 1, test.isTold)
		wantEqual(t, test.other+" is in the record", len(result.Diffs[0].Flags) == 1, test.isTold)
	}
}

func TestSettingInConfigAndInMetaIsTheSame(t *testing.T) {
	result := resultOf(t, gateAt(5), timeWith("users=8"), withMeta("users=8", record.RoleLoad))
	wantGate(t, result, record.GatePass, "")
	wantEqual(t, "notes", result.Notes, nil)
}

func TestKeyThatPartsTheSidesIsAcceptedWithItsLengths(t *testing.T) {
	for key, want := range map[string]string{"dataset": record.GatePass, "users": record.GateInconclusive} {
		short := withMeta("words=100", record.RoleLength).Stats[0]
		short.Config.Set(key, record.Number(1))
		long := withMeta("words=900", record.RoleLength).Stats[0]
		long.Config.Set(key, record.Number(2))

		sides, err := SidesOfKey([]*record.Stat{short, long}, nil, key, "")
		wantEqual(t, "error", err, nil)
		result, err := Compare(sides, gateAt(5))
		wantEqual(t, "error", err, nil)
		wantGate(t, result, want, "")
	}
}

func TestLoadInAColumnOfNumbersMakesSidesUnlike(t *testing.T) {
	withUsers := func(users float64) Input {
		return side(statOf("", "time", around(100)...), statOf("", "users", users, users, users))
	}

	for _, metrics := range [][]string{nil, {"time"}} {
		options := gateAt(5)
		options.Metrics = metrics
		wantGate(t, resultOf(t, options, withUsers(64), withUsers(8)), record.GateInconclusive, "users (64, 8)")

		options.Accept = []string{"users"}
		wantGate(t, resultOf(t, options, withUsers(64), withUsers(8)), record.GatePass, "")
	}
}

func TestStatusThatSaysFailedOnBothSidesDoesNotPass(t *testing.T) {
	failed := timeWith("success=false")
	wantGate(t, resultOf(t, gateAt(5), failed, failed), record.GateInconclusive, "says that the runs failed")
}

func TestUnitInTheConfigIsConvertedOnce(t *testing.T) {
	for _, readerSetsUnits := range []bool{false, true} {
		inUnit := func(name, unitName string, mean float64) *record.Stat {
			s := statOf("name="+name+" unit="+unitName, "value", around(mean)...)
			if readerSetsUnits {
				s.Unit = unitName
			}
			return s
		}

		diffs := compared(t, gateAt(5),
			side(inUnit("a", "ms", 100), inUnit("b", "s", 2), statOf("name=a unit=ms", "iterations", 9, 9)),
			side(inUnit("a", "sec", 1.5), inUnit("b", "ms", 1000), statOf("name=a unit=sec", "iterations", 9, 9)),
		)
		fixture.Near(t, "a", *diffs[0].Change, 1400, 1e-9)
		wantEqual(t, "a's gate", diffs[0].Gate, record.GateFail)
		fixture.Near(t, "b", *diffs[1].Change, -50, 1e-9)
		wantEqual(t, "iterations", *diffs[2].Change, 0)
	}
}

func TestUnitsThatCannotBeConvertedDoNotPass(t *testing.T) {
	result := resultOf(t, gateAt(5), timeWith("units=ms"), timeWith("units=ticks"))
	wantGate(t, result, record.GateInconclusive, "the case is in ticks")
}

func TestNameThatHoldsTheKeyIsPaired(t *testing.T) {
	stats := statsOf(
		"name=pop[list-1] impl=list n=1", "name=pop[deque-1] impl=deque n=1",
		"name=pop[list-2] impl=list n=2", "name=pop[deque-2] impl=deque n=2",
	)
	for _, s := range stats {
		s.NamePattern = "pop[{impl}-{n}]"
	}

	sides, err := SidesOfKey(stats, nil, "impl", "list")
	wantEqual(t, "error", err, nil)
	result, err := Compare(sides, Defaults())
	wantEqual(t, "error", err, nil)
	wantEqual(t, "diffs", len(result.Diffs), 2)
	wantEqual(t, "name", result.Diffs[1].Config.Get("name").String(), "pop[{impl}-2]")
}
