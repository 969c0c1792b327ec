package sacct

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/record"
)

// A job's duration is in hours, and its cores are per node.
type job struct {
	hour                   int64
	duration, nodes, cores float64
}

// A log is the jobs of one file, with counts of all that distorts them.
type log struct {
	source  string
	options *Options
	jobs    []job

	steps, running, neverStarted, arrays, repeated int
	skipped                                        record.Map[int]
	problems                                       []*record.Problem
	seen                                           map[string]bool

	// These are columns; all but the first four may be -1.
	submit, duration, nodes, cores, id, state, start, end int
	coresAreTotal                                         bool
	mark                                                  sheet.Mark
}

func (l *log) readHeader(names []string, mark sheet.Mark, line int) error {
	l.mark, l.id, l.state, l.start, l.end = mark, sheet.Find(names, "JobID", "JobIDRaw", "job_id"), sheet.Find(names, "State"), sheet.Find(names, "Start"), sheet.Find(names, "End")
	l.coresAreTotal = sheet.Find(names, "NCPUS", "AllocCPUS") >= 0
	for _, need := range []struct {
		into  *int
		names []string
	}{
		{&l.submit, []string{"Submit", "submission_time", "timestamp"}},
		{&l.duration, []string{"ElapsedRaw", "elapsed_raw", "duration_seconds", "Elapsed", "duration"}},
		{&l.nodes, []string{"NNodes", "AllocNodes", "nodes"}},
		{&l.cores, []string{"NCPUS", "AllocCPUS", "cores", "cores_per_node"}},
	} {
		if *need.into = sheet.Find(names, need.names...); *need.into < 0 {
			return &record.Problem{Source: l.source, Line: line, Message: fmt.Sprintf("no column %s; the header has %s", strings.Join(need.names, " or "), strings.Join(names, ", "))}
		}
	}
	return nil
}

// maxProblems bounds the bad rows that are named one by one; all are counted.
const maxProblems = 20

func (l *log) skip(line int, cause string) {
	l.skipped.Set(cause, l.skipped.Get(cause)+1)
	if len(l.problems) < maxProblems {
		l.problems = append(l.problems, &record.Problem{Source: l.source, Line: line, Message: "the row is skipped: " + cause})
	}
}

func (l *log) readRow(cells []string, line int) {
	cell := func(i int) string {
		if i < 0 {
			return ""
		}
		return strings.TrimSpace(cells[i])
	}
	id := cell(l.id)
	if strings.Contains(id, ".") {
		l.steps++
		return
	}
	submitted, ok := parse.Time(cell(l.submit))
	if epoch, isNumber := l.mark.Number(cell(l.submit)); isNumber {
		submitted, ok = parse.Epoch(epoch)
	}
	j := job{submitted.Truncate(time.Hour).Unix() / 3600, l.seconds(cell(l.duration)) / 3600, l.count(cell(l.nodes)), l.count(cell(l.cores))}
	switch since, until := l.options.Since, l.options.Until; {
	case !ok:
		l.skip(line, "no submit time like 2026-03-01T10:00:00")
	case !since.IsZero() && submitted.Before(since), !until.IsZero() && !submitted.Before(until):
		const cause = "outside --since and --until"
		l.skipped.Set(cause, l.skipped.Get(cause)+1)
	case !(j.duration >= 0):
		l.skip(line, "no elapsed time")
	case !(j.nodes >= 0):
		l.skip(line, "no node count")
	case !(j.cores >= 0):
		l.skip(line, "no core count")
	default:
		if l.coresAreTotal && j.nodes > 0 {
			j.cores /= j.nodes
		}
		l.jobs = append(l.jobs, j)
		l.countDistortions(id, cell(l.state), cell(l.start), cell(l.end))
	}
}

func (l *log) countDistortions(id, state, start, end string) {
	switch {
	case state == "PENDING" || start == "None" || start == "Unknown":
		l.neverStarted++
	case state == "RUNNING" || end == "Unknown":
		l.running++
	}
	if strings.Contains(id, "_[") {
		l.arrays++
	}
	// A cut-off id ends in a plus, and may stand for several.
	if id != "" && !strings.HasSuffix(id, "+") {
		if l.seen[id] {
			l.repeated++
		}
		l.seen[strings.Clone(id)] = true
	}
}

var clock = regexp.MustCompile(`^(?:(\d+)-)?(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)$`)

// seconds reads a number of them, or [D-][HH:]MM:SS. After days, two parts are hours and minutes.
func (l *log) seconds(text string) float64 {
	parts := clock.FindStringSubmatch(text)
	if parts == nil {
		x, _ := l.mark.Number(text)
		return x
	}
	if parts[1] != "" && parts[2] == "" {
		parts[2], parts[3], parts[4] = parts[3], parts[4], ""
	}
	total := 0.0
	for i, scale := range [...]float64{86400, 3600, 60, 1} {
		if x, ok := parse.Number(parts[i+1]); ok {
			total += x * scale
		}
	}
	return total
}

// count reads a number that may end in K or M, which to Slurm are powers of 1024.
func (l *log) count(text string) float64 {
	power := 0
	if text != "" {
		power = strings.IndexByte("KM", text[len(text)-1]) + 1
	}
	x, _ := l.mark.Number(text[:len(text)-min(power, 1)])
	return x * math.Pow(1024, float64(power))
}
