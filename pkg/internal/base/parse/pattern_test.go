package parse

import "testing"

func TestPatternIsCompiledOnce(t *testing.T) {
	digits := NewPattern(`\d+`)
	first := digits()
	if got := first.FindString("run-12"); got != "12" {
		t.Errorf("found %q, want 12", got)
	}
	if digits() != first {
		t.Error("the second call compiled the expression again")
	}
}

func TestMistakenPatternFailsATestThatNeverUsesIt(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("an unclosed group was accepted")
		}
	}()
	NewPattern(`(`)
}
