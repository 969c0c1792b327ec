package group

import (
	"testing"

	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

func TestGroupKeepsWhatItsRunsShare(t *testing.T) {
	const same = `"config":{"name":"sort 4"},"name_pattern":"sort {n}","exact":["t"],"metrics":{"t":1},` +
		`"roles":{"cache":"setting","tokens":"length","job_no":"per-run"},`
	group := onlyGroup(t, Options{},
		same+`"meta":{"dir":"d","file":"a","cache":"on","host":"x","tokens":1000,"seed":1,"job_no":1,"os":"l"}`,
		same+`"meta":{"dir":"d","file":"a","cache":"on","host":"y","tokens":1002,"seed":1,"job_no":1,"os":"l"}`,
	)

	wantEqual(t, "meta", settings.Describe(group.Meta), "cache=on, tokens=1001, os=l")
	wantEqual(t, "roles", group.Roles, record.Roles{{Key: "cache", Value: "setting"}, {Key: "tokens", Value: "length"}})
	wantEqual(t, "varying keys", len(group.Varies), 1)
	wantEqual(t, "name pattern", group.NamePattern, "sort {n}")
	wantEqual(t, "exact metrics", group.Exact, []string{"t"})
}
