package sacct

import (
	"fmt"
	"strings"
	"time"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/sheet"
)

// These are the names that each column may have, the preferred one first.
var (
	submitNames  = []string{"Submit", "submission_time", "timestamp"}
	elapsedNames = []string{"ElapsedRaw", "elapsed_raw", "duration_seconds", "Elapsed", "duration"}
	nodesNames   = []string{"NNodes", "AllocNodes", "nodes"}
	coresNames   = []string{"NCPUS", "AllocCPUS", "cores", "cores_per_node"}
)

// columns say where the cells of a row are, and how to read them.
type columns struct {
	// Every log has these.
	submit, elapsed, nodes, cores int
	// These are -1 if the log lacks them.
	id, state, start, end int

	// coresAreTotal says that the cores are those of the whole job, as Slurm gives them, and not of each node.
	coresAreTotal bool
	decimalMark   sheet.Mark
}

func findColumns(header []string, decimalMark sheet.Mark) (columns, error) {
	for _, names := range [][]string{submitNames, elapsedNames, nodesNames, coresNames} {
		if sheet.Find(header, names...) < 0 {
			wanted := strings.Join(names, " or ")
			return columns{}, fmt.Errorf("no column %s; the header has %s", wanted, strings.Join(header, ", "))
		}
	}

	return columns{
		submit:        sheet.Find(header, submitNames...),
		elapsed:       sheet.Find(header, elapsedNames...),
		nodes:         sheet.Find(header, nodesNames...),
		cores:         sheet.Find(header, coresNames...),
		id:            sheet.Find(header, "JobID", "JobIDRaw", "job_id"),
		state:         sheet.Find(header, "State"),
		start:         sheet.Find(header, "Start"),
		end:           sheet.Find(header, "End"),
		coresAreTotal: sheet.Find(header, "NCPUS", "AllocCPUS") >= 0,
		decimalMark:   decimalMark,
	}, nil
}

// A row is the cells of one line.
type row []string

// cell returns the text in a column, or "" if the log lacks the column.
func (r row) cell(column int) string {
	if column < 0 {
		return ""
	}
	return strings.TrimSpace(r[column])
}

// submitTime reads a time stamp, or a number of seconds since 1970.
func (c *columns) submitTime(r row) (time.Time, bool) {
	text := r.cell(c.submit)
	if epoch, ok := c.decimalMark.Number(text); ok {
		return parse.Epoch(epoch)
	}
	return parse.Time(text)
}

// elapsedSeconds reads Slurm's clock, or a number of seconds. It reports false for a negative one.
func (c *columns) elapsedSeconds(r row) (float64, bool) {
	text := r.cell(c.elapsed)
	seconds, ok := parse.SlurmElapsed(text)
	if !ok {
		seconds, ok = c.decimalMark.Number(text)
	}
	return seconds, ok && seconds >= 0
}

// slurmK is what the K in a count such as "2K" stands for.
const slurmK = 1024

// count reads a number of nodes or cores, which may end in K or M. It reports false for a negative one.
func (c *columns) count(text string) (float64, bool) {
	scale := 1.0
	if digits, ok := strings.CutSuffix(text, "K"); ok {
		text = digits
		scale = slurmK
	} else if digits, ok := strings.CutSuffix(text, "M"); ok {
		text = digits
		scale = slurmK * slurmK
	}

	x, ok := c.decimalMark.Number(text)
	return x * scale, ok && x >= 0
}
