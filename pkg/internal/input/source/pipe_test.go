package source

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// severalBlocks returns a text of several blocks, in which no part is like another.
func severalBlocks() string {
	var text strings.Builder
	for i := 0; text.Len() < 3*replayBlockSize; i++ {
		fmt.Fprintln(&text, i)
	}
	return text.String()
}

func TestPipeGivesAllItsBlocksAgain(t *testing.T) {
	text := severalBlocks()
	oddStart := strings.NewReader(text[:5])
	file := Pipe("in", io.MultiReader(oddStart, iotest.HalfReader(strings.NewReader(text[5:]))), DefaultLimits())

	for opening := range 2 {
		got, err := file.ReadAll()
		if err != nil || string(got) != text {
			t.Errorf("opening %d gave %d of %d bytes, and error %v", opening, len(got), len(text), err)
		}
	}
}

func TestPipeThatIsOpenedOnceGivesAllAndKeepsNothing(t *testing.T) {
	text := severalBlocks()
	file := pipeOf(text)

	// What an earlier opening has looked at must not be lost.
	earlier, err := file.Open()
	if err != nil {
		t.Fatal(err)
	}
	earlier.Close()

	content, err := file.OpenOnce()
	if err != nil {
		t.Fatal(err)
	}
	defer content.Close()

	got, err := io.ReadAll(content)
	if err != nil || string(got) != text {
		t.Errorf("got %d of %d bytes, and error %v", len(got), len(text), err)
	}
	if kept := file.tree.(*pipe).seen; kept != nil {
		t.Errorf("the pipe keeps %d blocks", len(kept))
	}
}
