package sheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/input/source"
)

// describeRows returns "line:cell|cell" for each row, and "line! cause" for each bad one.
func describeRows(t *testing.T, layout *Layout, text string) []string {
	t.Helper()
	var rows []string
	visit := func(cells []string, line int) error {
		rows = append(rows, fmt.Sprintf("%d:%s", line, strings.Join(cells, "|")))
		return nil
	}
	bad := func(line int, cause string) { rows = append(rows, fmt.Sprintf("%d! %s", line, cause)) }

	if err := layout.Rows(strings.NewReader(text), source.DefaultLimits(), visit, bad); err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"commas":           {text: "a,b\nx,1\n", want: []string{"2:x|1"}},
		"semicolons":       {text: "a;b\nx;1,5\n", want: []string{"2:x|1,5"}},
		"tabs":             {text: "a\tb\n\t1\n", want: []string{"2:|1"}},
		"padded bars":      {text: " a | b \n x | 1 \n", want: []string{"2:x|1"}},
		"a title":          {text: "Results\n\na,b\nx,1\ny,2\n", want: []string{"4:x|1", "5:y|2"}},
		"a padded title":   {text: "Results,\n,\na,b\nx,1\n", want: []string{"4:x|1"}},
		"a last delimiter": {text: "a,b\nx,1,\ny,2,\n", want: []string{"2:x|1", "3:y|2"}},
		"joined files":     {text: "a,b\nx,1\na,b\ny,2\n", want: []string{"2:x|1", "4:y|2"}},
		"a comment":        {text: "a,b\n# note\n#7,1\n#N/A,\n", want: []string{"3:#7|1", "4:#N/A|"}},
		"rows that misfit": {
			text: "a,b\nx,1\ny\nz,1,2\nw,3\n\"open,4\nv,5\n",
			want: []string{
				"2:x|1",
				"3! the row has 1 fields, and the header 2",
				"4! the row has 3 fields, and the header 2",
				"5:w|3",
				"6! a quote is not closed, and takes in the rows after it",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			layout := Sniff([]byte(test.text))
			if layout == nil || !slices.Equal(layout.Header, []string{"a", "b"}) {
				t.Fatalf("got %+v", layout)
			}
			if got := describeRows(t, layout, test.text); !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestNumbersAloneHaveNoHeader(t *testing.T) {
	if layout := Sniff([]byte("1\n2\n3\n")); layout != nil {
		t.Errorf("got %+v", layout)
	}
}

func TestTheSampleCountsRaggedRowsButNotOneThatTheHeadCuts(t *testing.T) {
	text := "a,b\nragged\n" + strings.Repeat("xxxxxxx,1\n", source.HeadSize/10)
	layout := Sniff([]byte(text[:source.HeadSize]))

	// After the 11 bytes of the first two lines, 3,275 whole rows fit.
	if len(layout.Sample) != 3275 || layout.Ragged != 1 {
		t.Errorf("got %d rows and %d ragged", len(layout.Sample), layout.Ragged)
	}
}

func TestHeadlessRowsMayHaveMoreCellsThanNames(t *testing.T) {
	const text = "title\n1;2;3\n4;5;6\n"
	layout := Headless([]byte(text), len("title\n"), []string{"a", "b"})

	if got := describeRows(t, layout, text); !slices.Equal(got, []string{"2:1|2", "3:4|5"}) {
		t.Errorf("got %q", got)
	}
}

func TestALongRowIsRefusedByItsLine(t *testing.T) {
	const start = "a,b\nx,1\n"
	text := strings.NewReader(start + strings.Repeat("y", 50000))
	ignore := func([]string, int) error { return nil }
	bad := func(line int, cause string) { t.Errorf("line %d: %s", line, cause) }

	err := Sniff([]byte(start)).Rows(text, source.Limits{Value: 100}, ignore, bad)
	if err == nil || !strings.HasPrefix(err.Error(), "line 3: the row is longer than 100 bytes") {
		t.Errorf("got %v", err)
	}
}

func TestColumnsAreFoundHoweverTheyAreSpelt(t *testing.T) {
	layout := &Layout{Header: []string{"State", "Job ID"}}

	got := []int{layout.Column("job_id"), layout.Column("none", "jobid", "state"), layout.Column("job")}
	if !slices.Equal(got, []int{1, 1, -1}) {
		t.Errorf("got %v", got)
	}
}
