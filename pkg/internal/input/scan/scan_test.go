package scan

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A transcript is an [Observer] that keeps all that it is told.
type transcript struct {
	problems []string
	notes    []string
	outcomes []FileOutcome
}

func (o *transcript) Problem(p *record.Problem) { o.problems = append(o.problems, p.Error()) }
func (o *transcript) Note(message string)       { o.notes = append(o.notes, message) }
func (o *transcript) Done(outcome FileOutcome)  { o.outcomes = append(o.outcomes, outcome) }

// filesOf writes files in a new working folder, and returns a walk of it.
func filesOf(t *testing.T, texts map[string]string) iter.Seq[*source.File] {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range texts {
		fixture.Write(t, path, text)
	}
	return source.Walk([]string{"."}, nil, source.DefaultLimits())
}

// readNumbers reads a format for these tests. A line with a number is a run, and
// the words "bad", "note", "release", "skip" and "fail" do what they say.
func readNumbers(in *Input) error {
	in.Format = "numbers"
	return in.Lines(func(line source.Line) error {
		switch line.Text {
		case "bad":
			in.Problem(line.Number, "the line is %s", line.Text)
		case "note":
			in.Sink.Note("a note")
		case "release":
			in.Sink.Release()
		case "skip":
			return NotResult("it says so")
		case "fail":
			return &source.LineError{Line: line.Number, Message: "the file fails"}
		default:
			value, err := strconv.ParseFloat(line.Text, 64)
			run := &record.Run{}
			run.AddMetric("x", value, "")
			in.Emit(run)
			return err
		}
		return nil
	})
}

// scanBothWays returns what [Records] gives, after checking that [Run] writes the same.
func scanBothWays(t *testing.T, files iter.Seq[*source.File], options Options) ([]record.Record, transcript) {
	t.Helper()
	var records []record.Record
	var encoded []byte
	take := func(rec record.Record) (err error) {
		records = append(records, rec)
		encoded, err = record.Append(encoded, rec)
		return err
	}

	var told, toldByRun transcript
	var written bytes.Buffer
	err := errors.Join(Records(files, options, take, &told), Run(files, options, &written, &toldByRun))
	if err != nil {
		t.Fatal(err)
	}
	if written.String() != string(encoded) || !reflect.DeepEqual(told, toldByRun) {
		t.Errorf("Records gives\n%s%v\nand Run writes\n%s%v", encoded, told, written.String(), toldByRun)
	}
	return records, told
}

// valuesOf lists the metric of each run, and "problem" for each problem.
func valuesOf(records []record.Record) string {
	words := lists.Map(records, func(rec record.Record) string {
		if run, ok := rec.(*record.Run); ok {
			return fmt.Sprint(run.Metrics.Get("x"))
		}
		return rec.Kind()
	})
	return strings.Join(words, " ")
}

// check compares a value by the text that fmt prints for it.
func check(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s:\n got %s\nwant %s", what, text, want)
	}
}

func TestRecordsKeepTheOrderOfTheFiles(t *testing.T) {
	files := filesOf(t, map[string]string{"a": "1\n2\n", "b": "3\n"})

	// The first file is not read until the second is done.
	secondDone := make(chan struct{})
	read := func(in *Input) error {
		if in.File.Name == "a" {
			<-secondDone
		} else {
			defer close(secondDone)
		}
		return readNumbers(in)
	}

	var records []record.Record
	take := func(rec record.Record) error {
		records = append(records, rec)
		return nil
	}
	if err := Records(files, Options{Read: read, Jobs: 2}, take, &transcript{}); err != nil {
		t.Fatal(err)
	}
	check(t, "values", valuesOf(records), "1 2 3")
}

func TestEveryFileHasAnOutcome(t *testing.T) {
	files := filesOf(t, map[string]string{
		"a":       "1\nbad\nnote\n2\n",
		"b":       "skip\n",
		"c.about": "fail\n",
		"d":       "version https://git-lfs.github.com/spec/v1\n",
	})
	companion := func(file *source.File) error {
		if strings.HasSuffix(file.Name, ".about") {
			return Companion("it describes c")
		}
		return nil
	}
	records, told := scanBothWays(t, files, Options{Read: readNumbers, Companion: companion})

	check(t, "values", valuesOf(records), "1 2 problem problem")
	check(t, "problems", told.problems, "[a:2: the line is bad d: "+source.ErrLFSPointer.Error()+"]")
	check(t, "notes", told.notes, "[a note]")
	want := []FileOutcome{
		{Name: "a", Format: "numbers", Records: 2},
		{Name: "b", Format: "numbers", Skip: &Skip{Kind: SkipNoResults, Why: "it says so"}},
		{Name: "c.about", Skip: &Skip{Kind: SkipSidecar, Why: "it describes c"}},
		{Name: "d"},
	}
	if !reflect.DeepEqual(told.outcomes, want) {
		t.Errorf("the outcomes are %+v, want %+v", told.outcomes, want)
	}
}

func TestFailingFileGivesAllItsEarlierRecordsOrNone(t *testing.T) {
	files := filesOf(t, map[string]string{"a": "1\nfail\n", "b": "2\nrelease\n3\nfail\n"})
	records, told := scanBothWays(t, files, Options{Read: readNumbers})

	check(t, "values", valuesOf(records), "problem 2 3 problem")
	check(t, "first problem", told.problems[0], "a:2: the file fails")
	check(t, "second problem", told.problems[1], "b:4: the file fails; the records before this point were passed on")
	check(t, "counts", []int{told.outcomes[0].Records, told.outcomes[1].Records}, "[0 2]")
}

func TestLargeFileIsReleasedBeforeItsEnd(t *testing.T) {
	// Each run takes more than 100 bytes.
	files := filesOf(t, map[string]string{"a": strings.Repeat("1\n", maxHeldBytes/100) + "fail\n"})
	options := Options{Read: readNumbers}

	var encoding, handing transcript
	ignore := func(record.Record) error { return nil }
	err := errors.Join(Run(files, options, io.Discard, &encoding), Records(files, options, ignore, &handing))
	if err != nil {
		t.Fatal(err)
	}
	if encoding.outcomes[0].Records == 0 || handing.outcomes[0].Records == 0 {
		t.Errorf("all records were held: %+v and %+v", encoding.outcomes, handing.outcomes)
	}
}

func TestMembersOfAnArchiveFailApart(t *testing.T) {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	members := fstest.MapFS{"a": {Data: []byte("1\n")}, "b": {Data: []byte("2\nfail\n")}, "c": {Data: []byte("3\n")}}
	if err := errors.Join(w.AddFS(members), w.Close()); err != nil {
		t.Fatal(err)
	}

	files := filesOf(t, map[string]string{"r.tar": archive.String()})
	records, told := scanBothWays(t, files, Options{Read: readNumbers})
	check(t, "values", valuesOf(records), "1 3 problem")
	check(t, "problems", told.problems, "[r.tar!b:2: the file fails]")
	check(t, "outcomes", len(told.outcomes), "3")
}

func TestSameProblemIsReportedOnce(t *testing.T) {
	read := func(in *Input) error {
		in.Sink.Record(ProblemOf("sidecar", errors.New("it is broken")))
		return nil
	}
	records, told := scanBothWays(t, filesOf(t, map[string]string{"a": "", "b": ""}), Options{Read: read})

	check(t, "records", valuesOf(records), "problem")
	check(t, "problems", told.problems, "[sidecar: it is broken]")
}

func TestOwnRecordsAreWrittenAsTheyCame(t *testing.T) {
	const line = `{"kind":"run","from_a_later_release":1}` + "\n"
	own := &record.Run{}
	options := Options{Read: func(in *Input) error {
		in.Sink.Verbatim(own, []byte(line))
		return nil
	}}
	files := filesOf(t, map[string]string{"a": ""})

	var written bytes.Buffer
	var taken record.Record
	take := func(rec record.Record) error {
		taken = rec
		return nil
	}
	err := errors.Join(Run(files, options, &written, &transcript{}), Records(files, options, take, &transcript{}))
	if err != nil {
		t.Fatal(err)
	}
	if written.String() != line || taken != own {
		t.Errorf("Run writes %q, and Records gives %v", written.String(), taken)
	}
}

func TestCallersErrorStopsTheScan(t *testing.T) {
	errEnough := errors.New("enough")
	calls := 0
	take := func(record.Record) error {
		calls++
		return errEnough
	}

	// These files never end.
	files := func(yield func(*source.File) bool) {
		for more := true; more; {
			more = yield(source.Pipe("p", strings.NewReader("1\n2\n"), source.DefaultLimits()))
		}
	}
	err := Records(files, Options{Read: readNumbers}, take, &transcript{})
	if !errors.Is(err, errEnough) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestUsersConfigComesFromSetAndPath(t *testing.T) {
	template, err := ParseTemplate("{case}/tp{tp}")
	if err != nil {
		t.Fatal(err)
	}
	set := record.Fields{{Key: "tp", Value: record.Number(8)}}
	options := Options{Read: readNumbers, Paths: []*Template{template}, Set: set}
	records, told := scanBothWays(t, filesOf(t, map[string]string{"old/tp2/a": "1\n", "other": "2\n"}), options)

	fitting := records[0].(*record.Run)
	check(t, "config", fitting.Config, "[{case old} {tp 8}]")
	check(t, "roles", fitting.Roles, "[{case case}]")
	check(t, "config without a match", records[1].(*record.Run).Config, "[{tp 8}]")
	check(t, "mismatched", []bool{told.outcomes[0].PathMismatched, told.outcomes[1].PathMismatched}, "[false true]")
}

func TestHandedRunLacksAbsentValuesAsADecodedOneDoes(t *testing.T) {
	var run *record.Run
	take := func(rec record.Record) error {
		run = rec.(*record.Run)
		return nil
	}

	// A folder named "unknown" makes an absent value.
	files := filesOf(t, map[string]string{"unknown/a": "1\n"})
	if err := Records(files, Options{Read: readNumbers}, take, &transcript{}); err != nil {
		t.Fatal(err)
	}
	check(t, "meta", run.Meta, "[{file a}]")
}

func TestReopenStartsAgain(t *testing.T) {
	read := func(in *Input) error { return errors.Join(readNumbers(in), in.Reopen(), readNumbers(in)) }
	records, _ := scanBothWays(t, filesOf(t, map[string]string{"a": "\x1b[1m1\x1b[0m\r\n2"}), Options{Read: read})
	check(t, "values", valuesOf(records), "1 2 1 2")
}
