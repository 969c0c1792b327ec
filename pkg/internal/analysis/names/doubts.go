package names

import (
	"strings"

	"bx/pkg/internal/base/lists"
)

// noteDoubts records the words and numbers of a path that may be settings. Those that were taken are
// the same in all the files that still count as repeats, so they need not be left out.
func (t *tree) noteDoubts(f *file) {
	var ofFolders, ofFile []string
	if !t.isIgnored(SetupKey) {
		ofFolders = lists.Map(f.folders, func(p phrase) string { return p.id })
	}
	if !t.isIgnored(VariantKey) && f.words.id != "" {
		ofFile = []string{f.words.id}
	}

	for _, n := range f.names {
		for _, token := range n.tokens {
			switch {
			case token.kind == setting || !token.doubtful:
			case n.isFile:
				ofFile = append(ofFile, token.text)
			default:
				ofFolders = append(ofFolders, token.text)
			}
		}
	}
	f.folderDoubts = strings.Join(ofFolders, "/")
	f.fileDoubts = strings.Join(ofFile, " ")
}
