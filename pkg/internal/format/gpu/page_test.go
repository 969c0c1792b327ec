package gpu_test

import (
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
)

func TestAPageInAFolderThatQuotesALogIsNoResult(t *testing.T) {
	pages := ft.Files{}
	for _, name := range []string{"nccl.log", "nixlbench.txt", "osu.txt", "ucx.txt"} {
		log := fixture.Read(t, fixture.Root("testdata", "formats", name))
		pages[name+".md"] = "# Notes\n\n```\n" + log + "```\n"
	}
	ft.Scan(t, format.Options{}, pages).Clean(t, 0)
}
