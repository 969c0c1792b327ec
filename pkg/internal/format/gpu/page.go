package gpu

import (
	"bx/pkg/internal/input/scan"
)

// unlessPage keeps a format from matching Markdown that was found in a folder. Such a page only quotes a log.
func unlessPage(match func(scan.Head) bool) func(scan.Head) bool {
	return func(head scan.Head) bool {
		isPage := head.IsMarkdown()
		return (head.File.Named || !isPage) && match(head)
	}
}
