package group

import (
	"testing"

	"bx/pkg/record"
)

func TestSplitFollowsTheMixedFlag(t *testing.T) {
	tests := []struct {
		name string
		runs []string
		want []string
	}{
		{
			name: "a hidden key",
			runs: withMeta("host", "", "a", "b", "a"),
			want: []string{`host=a {"t":[1,3]}`, `host=b {"t":[2]}`},
		},
		{
			name: "folders",
			runs: inFiles("day1/1", "day1/2", "day2/1", "day2/2"),
			want: []string{`dir=day1 {"t":[1,2]}`, `dir=day2 {"t":[3,4]}`},
		},
		{
			name: "folders of folders",
			runs: inFiles("day1/1/f", "day1/2/f", "day2/1/f", "day2/2/f"),
			want: []string{`dir.1=day1 {"t":[1,2]}`, `dir.1=day2 {"t":[3,4]}`},
		},
		{
			name: "phases",
			runs: inStages(10, 20),
			want: []string{`stage=0 {"bw":[10]}`, `stage=1 {"bw":[20]}`},
		},
		{
			name: "a part that is still mixed",
			runs: inFiles("day1/al", "day1/al", "day1/bo", "day1/bo", "day2/1", "day2/2"),
			want: []string{`dir=day1, file=al {"t":[1,2]}`, `dir=day1, file=bo {"t":[3,4]}`, `dir=day2 {"t":[5,6]}`},
		},
		{
			name: "nothing mixed",
			runs: inFiles("r/1/f", "r/2/f"),
			want: []string{`all runs {"t":[1,2]}`},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			groups := groupsOf(t, Options{Split: true}, test.runs...)
			wantOutlines(t, groups, test.want...)
			for _, group := range groups {
				wantFlags(t, group)
			}
		})
	}
}

func TestSplitPartHasOnlyItsOwnMetrics(t *testing.T) {
	groups := groupsOf(t, Options{Split: true},
		`"source":"1","meta":{"host":"a"},"metrics":{"t":1,"u":2}`,
		`"source":"2","meta":{"host":"b"},"metrics":{"t":3}`,
	)
	wantOutlines(t, groups, `host=a {"t":[1],"u":[2]}`, `host=b {"t":[3]}`)
}

func TestSplitKeepsTheRoleOfItsKey(t *testing.T) {
	groups := groupsOf(t, Options{Split: true}, inStages(10, 20)...)
	wantEqual(t, "roles", groups[1].Roles, record.Roles{{Key: "stage", Value: record.RolePhase}})
}

func TestSplitDoesNotCountACopyInAnotherPart(t *testing.T) {
	groups := groupsOf(t, Options{Split: true},
		`"run":"x","source":"1","meta":{"host":"a"},"metrics":{"t":1}`,
		`"run":"y","source":"2","meta":{"host":"b"},"metrics":{"t":2}`,
		`"run":"x","source":"3","meta":{"host":"b"},"metrics":{"t":1}`,
	)

	wantOutlines(t, groups, `host=a {"t":[1]}`, `host=b {"t":[2]}`)
	wantFlags(t, groups[0], record.Flag{
		Type:    record.FlagDuplicate,
		Source:  "3",
		Message: "3 is a copy of 1, and counts once",
	})
}

func TestSplitKeepsTheNoteOnUnits(t *testing.T) {
	groups := groupsOf(t, Options{Split: true},
		`"meta":{"host":"a"},"metrics":{"t":1},"units":{"t":"s"}`,
		`"meta":{"host":"b"},"metrics":{"t":2},"units":{"t":"MB"}`,
	)
	wantFlags(t, groups[1], record.Flag{
		Type:    record.FlagNote,
		Message: "t comes in units that cannot be converted, so t (MB) is kept apart",
	})
}
