package command

import (
	"path/filepath"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// A table's columns are judged by its first rows. These tests put what matters far below those.

// manyRows is more than are looked at, and more than are held back until a file has proved whole.
const manyRows = 20_000

// scanLate scans a table of very many usual rows and some last ones.
func scanLate(t *testing.T, header, usual, last string) (runs []*record.Run, messages string) {
	t.Helper()
	text := header + "\n" + strings.Repeat(usual+"\n", manyRows) + last + "\n"
	out, messages, _ := call("", "bx-scan", fixture.Write(t, filepath.Join(t.TempDir(), "late.csv"), text))
	return only[*record.Run](t, out), messages
}

func wantMessage(t *testing.T, messages, want string) {
	t.Helper()
	if !strings.Contains(messages, want) || (want == "" && messages != "") {
		t.Errorf("got the messages %.400q, want %q", messages, want)
	}
}

func TestALateRowMayShowTheDecimalMark(t *testing.T) {
	tests := []struct {
		last    string
		want    float64
		message string
	}{
		{last: "a;101,5", want: 101.5},
		{last: "a;101.5", want: 101.5},
		{last: "a;102,125", want: 102.125, message: `"102,125" is read with a decimal comma`},
		{last: "a;1,5\na;1.234,5", want: 1234.5},
		{last: "a;1.5\na;2,5", want: 1.5, message: `:20003: time_ms is "2,5", with another decimal mark`},
	}
	for _, test := range tests {
		runs, messages := scanLate(t, "name;time_ms", "a;100", test.last)
		if got := runs[len(runs)-1].Metrics.Get("time_ms"); got != test.want {
			t.Errorf("%q is read as %v", test.last, got)
		}
		wantMessage(t, messages, test.message)
	}

	runs, messages := scanLate(t, "name\ttime_ms", "a\t100", "a\t102,125")
	wantMessage(t, messages, `:20002: "102,125" may have a decimal comma or a thousands separator`)
	if len(runs) != manyRows {
		t.Errorf("got %d runs", len(runs))
	}
}

func TestALateWordInAnEmptyColumnIsASetting(t *testing.T) {
	runs, messages := scanLate(t, "name,time_ms,cache", "a,100,", "a,9000,cold\na,100,")
	wantMessage(t, messages, "")
	if runs[manyRows].Config.Get("cache").String() != "cold" || len(runs[manyRows+1].Config) != 1 {
		t.Errorf("the last runs are %+v and %+v", runs[manyRows], runs[manyRows+1])
	}

	_, messages = scanLate(t, "name,time_ms,memory", "a,100,", "a,100,512\na,100,full")
	wantMessage(t, messages, `:20003: memory is "full", not a number`)
}

func TestABadCellIsReportedInEveryRowThatHasIt(t *testing.T) {
	const badRows = 3000
	last := strings.Repeat("a,oops,100\n", badRows) + "a,5,100"
	_, messages := scanLate(t, "name,gc_ms,time_ms", "a,5,100", last)
	if count := strings.Count(messages, `gc_ms is "oops"`); count != badRows {
		t.Errorf("%d bad cells are reported", count)
	}
}

func TestAllTheRowsAboveALateSecondTableAreKept(t *testing.T) {
	runs, messages := scanLate(t, "name,time_ms,rps", "a,100,5000", "name,rps,time_ms\na,5000,100")
	wantMessage(t, messages, ":20002: a second table starts here")
	if len(runs) != manyRows {
		t.Errorf("got %d runs", len(runs))
	}
}

func TestARateThatProvesLateToBeInPercentIsTold(t *testing.T) {
	_, messages := scanLate(t, "name,requests,error_rate", "a,1000,0.5", "a,1000,2.5")
	wantMessage(t, messages, "error_rate was read as a fraction until a value above 1")

	runs, messages := scanLate(t, "name,requests,error_rate_pct", "a,1000,0.5", "a,1000,2.5")
	wantMessage(t, messages, "")
	if runs[0].Errors != 5 {
		t.Errorf("0.5%% of 1000 requests gives %d errors", runs[0].Errors)
	}
}

func TestASummaryThatCannotBeCheckedIsTold(t *testing.T) {
	_, messages := scanLate(t, "name,time_ms", "a,9\na,11\na,8\na,12", "avg,10")
	wantMessage(t, messages, `"avg" is read as a setting, as the table is too long`)
}

func TestAFilterSaysHowToGetPastABadPlainLine(t *testing.T) {
	_, messages, _ := call(`{"name":"a","time_ms":1}`+"\n"+`{"name":"a","ti`, "bx-cv")
	wantMessage(t, messages, "; bx-scan reads on past a bad line")
}

func TestAThousandsSeparatorThatLooksLikeAStrayMarkIsTold(t *testing.T) {
	tests := []struct{ usual, last, message string }{
		{usual: "a;100,12", last: "a;100.123", message: `:20002: time_ms is "100.123", which is read as 100123`},
		{usual: "a;100.12", last: "a;99,875", message: `:20002: time_ms is "99,875", which is read as 99875`},
		{usual: "a;987,5", last: "a;1.012"},
		{usual: "a;100,12", last: "a;100123"},
		{usual: "a;100,12", last: "a;100.123,5"},
	}
	for _, test := range tests {
		_, messages := scanLate(t, "name;time_ms", test.usual, test.last)
		wantMessage(t, messages, test.message)
	}
}
