package cli

import (
	"testing"

	"bx/pkg/internal/base/fixture"
)

func TestADashIsStdinEvenBesideAFolderOfThatName(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "-/file", "")

	tests := map[string]struct{ folder, pipe bool }{
		"-":      {pipe: true},
		"./-":    {folder: true},
		"-/file": {},
		"absent": {},
	}
	for operand, want := range tests {
		if IsFolder(operand) != want.folder || IsPipe(operand) != want.pipe {
			t.Errorf("%s: folder %v, pipe %v; want %+v", operand, IsFolder(operand), IsPipe(operand), want)
		}
	}
}
