package names

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// sharedSettings returns the settings with a usual key that have one value in all the paths.
// Of the folders that hold all the files, it reads only the innermost.
func (t *tree) sharedSettings() record.Fields {
	var shared record.Fields
	for i, f := range t.files {
		own := t.keyedSettings(f.names, t.mayBeShared)
		if i == 0 {
			shared = own
		}

		shared = slices.DeleteFunc(shared, func(entry record.Entry[record.Value]) bool {
			return own.Get(entry.Key).String() != entry.Value.String()
		})
		if len(shared) == 0 {
			return nil
		}
	}
	return lists.Filter(shared, func(entry record.Entry[record.Value]) bool { return !t.isIgnored(entry.Key) })
}

func (t *tree) mayBeShared(n *name, token token) bool {
	key := strings.TrimSuffix(token.key, durationSuffix)
	hasUsualKey := isSettingWord(lastWordOf(key)) || strings.Contains(token.text, "=")
	isHost := hostWords.has(key) && strings.HasPrefix(token.value, "0")
	return n.depth >= t.rootDepth-1 && hasUsualKey && !isHost
}
