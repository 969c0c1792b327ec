package outcome

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/words"
	"bx/pkg/record"
)

// A reader fails the runs whose status it understands. Records that were saved
// earlier, or that another program wrote, may still hold a status in their config.

// These are the last words of the keys that tell how a run ended.
var (
	successKeys = words.NewSet("success successful succeeded ok passed valid")
	failureKeys = words.NewSet("failed failure error errored crashed")
	statusKeys  = words.NewSet("status state outcome result verdict exit exitcode returncode rc")
	// codeKeys come before "code" in such a key.
	codeKeys = words.NewSet("exit return status error response http")
)

var (
	yesWords     = words.NewSet("true yes y 1")
	noWords      = words.NewSet("false no n 0")
	failureWords = words.NewSet(`fail failed failure error errored crash crashed timeout timed timedout
		killed aborted cancelled canceled oom`)
)

// IsStatusKey reports whether a key is named as if it told how a run ended.
func IsStatusKey(key string) bool {
	last := lastWord(key)
	return successKeys[last] || failureKeys[last] || statusKeys[last]
}

// lastWord returns a key's last word. That of a key such as "exit_code" is taken to be "status".
func lastWord(key string) string {
	name := words.Split(key)
	if len(name) == 0 {
		return ""
	}

	last := name[len(name)-1]
	if last == "code" && codeKeys.HasAny(name) {
		return "status"
	}
	return last
}

var (
	failureCountWords = words.NewSet("error errors failed failure failures fail timeouts")
	// countingWords may stand beside those, as in "num_failed_requests". Any other may make it a model's error.
	countingWords = words.NewSet("num n total count rate ratio pct percent request requests req reqs http")
)

// CountsFailures reports whether a metric is named as a count or a share of failed requests.
func CountsFailures(metric string) bool {
	name := slices.DeleteFunc(words.Split(metric), func(word string) bool { return countingWords[word] })
	return len(name) == 1 && failureCountWords[name[0]]
}

// StatusDoubt words the doubt about a stat whose config says that its runs failed, as success=false
// does. It returns "" if there is none. A key is no status if the user accepts it, or if it has a
// role, since then its reader knew what it means.
func StatusDoubt(stat *record.Stat, accepted *dataset.Patterns) string {
	for _, field := range stat.Config {
		isSetting := stat.Roles.Get(field.Key) != "" || accepted.Matches(field.Key)
		if !isSetting && saysFailed(field.Key, field.Value.String()) {
			return fmt.Sprintf("%s=%s says that the runs failed; if it is a setting, give `--accept %s`",
				field.Key, field.Value, phrase.ShellWord(field.Key))
		}
	}
	return ""
}

// saysFailed goes only by keys of one word, since "retry_on_error" may well be true.
func saysFailed(key, value string) bool {
	key = strings.ToLower(key)
	switch {
	case successKeys[key]:
		return noWords[strings.ToLower(value)]
	case failureKeys[key]:
		return yesWords[strings.ToLower(value)]
	case statusKeys[key]:
		return failureWords.HasAny(words.Split(value))
	}
	return false
}
