package stencil

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/record"
)

var positiveMetric = Field{Kind: Metric, Above: 0, Below: 1000}

// gapsOfRow are those of a row with a name, a status and a time.
var gapsOfRow = GapsOfCells(',', []Field{{Kind: Setting}, {Kind: Fixed}, positiveMetric})

// runOfRow is the plain way to read such a row.
func runOfRow(t *testing.T, line string) *record.Run {
	t.Helper()
	cells := strings.Split(line, ",")
	time, err := strconv.ParseFloat(cells[2], 64)
	if err != nil {
		t.Fatal(err)
	}

	run := &record.Run{}
	run.Config.Set("name", record.Text(cells[0]))
	run.Metrics.Set("time", time)
	return run
}

func teach(t *testing.T, m *Memory, times int, line string) {
	t.Helper()
	for range times {
		m.Learn([]byte(line), runOfRow(t, line), gapsOfRow)
	}
}

func TestOnlyALineLikeTheStencilFitsIt(t *testing.T) {
	const model = "a,ok,1.5"
	s := newStencil(model, gapsOfRow(model))

	for line, wantFit := range map[string]bool{
		"other name,ok,2.5e1": true,
		"a,failed,1.5":        false,
		"a,ok,0":              false,
		"a,ok,1000":           false,
		"a,ok,1.5 ms":         false,
		"a,ok,1.5,2":          false,
		"a,ok,":               false,
		",ok,1.5":             false,
		"":                    false,
	} {
		var b Batch
		b.Reset(s)
		if fits := b.Add([]byte(line)); fits != wantFit {
			t.Errorf("%q fits: %t", line, fits)
		}
	}
}

func TestALineThatDoesNotFitLeavesTheBatchAsItWas(t *testing.T) {
	const model = `{"run":"f#1","seq":1,"config":{"a":"x","b":2},"metrics":{"t":1,"u":2}}`
	var b Batch
	b.Reset(newStencil(model, GapsOfRun(model)))

	b.Add([]byte(`{"run":"f#2","seq":2,"config":{"a":"lost","b":3},"metrics":{"t":3,"u":null}}`))
	b.Add([]byte(`{"run":"f#30","seq":30,"config":{"a":"y","b":16},"metrics":{"t":-4.5,"u":6}}`))

	if len(b.rows) != 1 || string(b.key(0)) != `y"16}` || !slices.Equal(b.metrics(0), []float64{-4.5, 6}) {
		t.Fatalf("got %+v", b)
	}
	if b.name(0) != "f#30" || b.rows[0].position != 30 {
		t.Errorf("got the name %q at %d", b.name(0), b.rows[0].position)
	}
}

func TestAMemoryRecallsOnlyTheKeysItHasLearnt(t *testing.T) {
	var m Memory
	teach(t, &m, patience-1, "a,ok,1.5")
	if m.Stencil() != nil {
		t.Fatal("a short file has a stencil")
	}

	teach(t, &m, 1, "a,ok,1.5")
	teach(t, &m, 1, "b,ok,2.5")
	for _, line := range []string{"a,ok,7.25", "b,ok,8"} {
		setup := m.RecallLine([]byte(line))
		want := runOfRow(t, line)
		if setup == nil || !slices.Equal(setup.Run.Config, want.Config) || !slices.Equal(setup.Run.Metrics, want.Metrics) {
			t.Errorf("%s is recalled as %+v", line, setup)
		}
	}

	if m.RecallLine([]byte("c,ok,1")) != nil {
		t.Error("a new name is recalled")
	}
	if m.RecallLine([]byte("a,ok,1")) != nil {
		t.Error("a line is recalled right after an unusual one")
	}
}

func TestForeseenLinesAreRecalledUpToTheFirstThatIsNotKnown(t *testing.T) {
	const known = 20_000
	var lines []string
	for i := range known {
		lines = append(lines, fmt.Sprintf("a,ok,1.%d", i))
	}

	for _, rest := range []string{"", "a,ok,2", "b,ok,2\na,ok,2\n", "a,failed,2\n" + strings.Repeat("a,ok,2\n", known)} {
		var m Memory
		teach(t, &m, patience, "a,ok,1.5")
		m.Foresee([]byte(strings.Join(lines, "\n") + "\n" + rest))

		for _, line := range lines {
			setup := m.RecallLine([]byte(line))
			if setup == nil || !slices.Equal(setup.Run.Metrics, runOfRow(t, line).Metrics) {
				t.Fatalf("%s is recalled as %+v", line, setup)
			}
		}
		next, _, _ := strings.Cut(rest, "\n")
		if m.RecallLine([]byte(next)) != nil || m.ahead != nil {
			t.Errorf("%q is recalled, or the memory still looks ahead", next)
		}
	}
}

func TestAMemoryLearnsNothingThatItWouldReadOtherwise(t *testing.T) {
	var m Memory
	for range 2 * patience {
		// The plain way has changed the unit.
		m.Learn([]byte("a,ok,1.5"), runOfRow(t, "a,ok,150"), gapsOfRow)
	}
	if setup := m.RecallLine([]byte("a,ok,1.5")); setup != nil {
		t.Errorf("got %+v", setup)
	}
}

func TestAMemoryGivesUpOnKeysThatNeverComeAgain(t *testing.T) {
	var m Memory
	for i := range patience + maxSetups + 1 {
		teach(t, &m, 1, fmt.Sprintf("name%d,ok,1.5", i))
	}
	if m.Stencil() != nil || m.setups != nil {
		t.Errorf("%d setups are kept", len(m.setups))
	}
}

func TestANoteBelongsToOneSetup(t *testing.T) {
	var notes Notes[string]
	first, successor := &Setup{index: 3}, &Setup{index: 3}

	*notes.Of(first) = "kept"
	if *notes.Of(first) != "kept" || *notes.Of(successor) != "" {
		t.Errorf("got %+v", notes.entries)
	}
}
