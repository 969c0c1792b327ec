package loadtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/record"
)

const (
	// maxNamedFailures is how many failing endpoints or checks a step names.
	maxNamedFailures = 3
	// maxNameLength keeps a long URL from filling a report.
	maxNameLength = 120
)

// addEvidence tells what went wrong among all the operations of a step, which may go on after its verdict.
func (t *trace) addEvidence(run *record.Run, ops []criteria.Op) {
	run.Step.Failing = t.nameFailures(ops, func(opType criteria.Type) bool { return opType.Chosen })
	load := run.Config.Get(loadKey)

	if dropped, offered := t.countFailures(criteria.Drop, ops); dropped > 0 {
		share := phrase.Digits(100*float64(dropped)/float64(offered), 2)
		flagShortfall(run, fmt.Sprintf(
			"at load %s, %s%% of the offered load was dropped (%d of %d iterations), because no user was free",
			load, share, dropped, offered))
	}

	if failed, checks := t.countFailures(criteria.Check, ops); failed > 0 {
		howMany := fmt.Sprintf("%d of %d checks", failed, checks)
		if failed == checks {
			howMany = "every check"
		}
		message := fmt.Sprintf("at load %s, %s failed", load, howMany)

		names := t.nameFailures(ops, func(opType criteria.Type) bool { return opType.Class == criteria.Check })
		if names != "" {
			message += ": " + names
		}
		flagShortfall(run, message)
	}
}

func (t *trace) countFailures(of criteria.Class, ops []criteria.Op) (failed, total int) {
	return criteria.CountFailures(of, ops, &t.types)
}

// flagShortfall marks a step for work that was dropped or failed its checks. Within the limits that is only a note.
func flagShortfall(run *record.Run, message string) {
	flag := record.Flag{Type: record.FlagNote, Message: message}
	if run.Failed() {
		flag.Type = record.FlagIncomplete
	}
	run.Flags = append(run.Flags, flag)
}

// A failureCount counts the operations of one endpoint, or the uses of one check.
type failureCount struct {
	name          string
	failed, total int
}

// nameFailures lists the types that failed most often, among those that wanted
// accepts, as in "/cart (4 of 10)". It returns "" if none failed, or none has a name.
func (t *trace) nameFailures(ops []criteria.Op, wanted func(criteria.Type) bool) string {
	counts := map[string]*failureCount{}
	for _, op := range ops {
		opType := t.types[op.Type]
		if !wanted(opType) {
			continue
		}

		name := endpointOf(opType.Name)
		if counts[name] == nil {
			counts[name] = &failureCount{name: name}
		}
		counts[name].total++
		if !op.OK {
			counts[name].failed++
		}
	}

	var failing []*failureCount
	for _, count := range counts {
		if count.failed > 0 && count.name != "" && count.name != anyRequest {
			failing = append(failing, count)
		}
	}
	slices.SortFunc(failing, func(a, b *failureCount) int {
		return cmp.Or(cmp.Compare(b.failed, a.failed), strings.Compare(a.name, b.name))
	})
	return phrase.List(lists.Map(failing, (*failureCount).String), maxNamedFailures)
}

func (c *failureCount) String() string {
	return fmt.Sprintf("%s (%d of %d)", phrase.Shorten(c.name, maxNameLength), c.failed, c.total)
}

// endpointOf returns a URL without its query, which often differs in each request. Any other name stays whole.
func endpointOf(name string) string {
	endpoint, _, _ := strings.Cut(name, "?")
	if !strings.Contains(endpoint, "/") {
		return name
	}
	return endpoint
}
