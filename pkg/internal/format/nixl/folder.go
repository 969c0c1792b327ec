package nixl

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/format/nixl/plan"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

const (
	descriptionName = "test-run.toml"
	planName        = "nixl-ep-plan.json"
	jobName         = "slurm-job.toml"
)

var (
	nodeLogName = regexp.MustCompile(`^nixl-ep-node-(\d{1,6})\.log$`)
	// otherNames are the rest of what a run folder holds.
	otherNames = []string{jobName, "stdout.txt", "stderr.txt", "nixl-ep-launch.sh", "cloudai_sbatch_script.sh", "env_vars.sh",
		"nixl-ep-master-ip.txt", "hostfile.txt", "mapping-stdout.txt", "mapping-stderr.txt"}
)

func nodeOf(name string) (int, bool) {
	if !strings.HasPrefix(name, "nixl-ep-node-") {
		return 0, false
	}
	parts := nodeLogName.FindStringSubmatch(source.Uncompressed(name))
	if parts == nil {
		return 0, false
	}
	node, _ := strconv.Atoi(parts[1])
	return node, true
}

func nodeLogs(file *source.File) []string {
	return slices.DeleteFunc(slices.Clone(file.List(".")), func(name string) bool {
		_, ok := nodeOf(name)
		return !ok
	})
}

// anchorOf returns the name of the file for which its run folder is read, or ""
// if the file is not one of a run folder.
func anchorOf(file *source.File) string {
	name := source.Uncompressed(file.Base())
	_, isLog := nodeOf(name)
	if !isLog && name != descriptionName && name != planName && !slices.Contains(otherNames, name) {
		return ""
	}
	logs, planFile := nodeLogs(file), file.Sibling(planName)
	if about := file.Sibling(descriptionName); about != nil {
		var d description
		if len(logs) > 0 || planFile != nil {
			return about.Base()
		} else if _, err := readTOML(about, &d); err == nil && d.Definition.Template == "NixlEP" {
			return about.Base()
		}
	}
	switch {
	case planFile != nil:
		return planFile.Base()
	case len(logs) > 0 && !file.Named:
		return logs[0]
	}
	return ""
}

// A folder is one run, read whole.
type folder struct {
	anchor *source.File
	about  description
	job    slurmJob
	// jobText locates the job's keys.
	jobText string
	plan    plan.Plan
	logs    []*nodeLog
	// unreadable are the files that could not be read.
	unreadable []*record.Problem
}

// A nodeLog is a node's output, or with node -1 the launcher's.
type nodeLog struct {
	file   *source.File
	node   int
	events []event
}

func readFolder(anchor *source.File) *folder {
	f := &folder{anchor: anchor}
	read := func(name string, use func(*source.File) error) {
		if file := anchor.Sibling(name); file != nil {
			if err := use(file); err != nil {
				f.unreadable = append(f.unreadable, scan.ProblemOf(file.Name, err))
			}
		}
	}
	read(descriptionName, func(file *source.File) (err error) {
		if _, err = readTOML(file, &f.about); err == nil && anchor.Sibling(planName) == nil && !f.about.Definition.Args["plan"].Absent() {
			f.plan, err = plan.Parse([]byte(f.about.Definition.Args["plan"].String()))
		}
		return err
	})
	read(planName, func(file *source.File) error {
		data, err := file.ReadAll()
		if err == nil {
			f.plan, err = plan.Parse(data)
		}
		return err
	})
	read(jobName, func(file *source.File) (err error) {
		f.jobText, err = readTOML(file, &f.job)
		return err
	})
	// A log that is there both plain and compressed is read once.
	logs := slices.CompactFunc(nodeLogs(anchor), func(a, b string) bool { return source.Uncompressed(a) == source.Uncompressed(b) })
	for _, name := range append(logs, "stdout.txt", "stderr.txt") {
		read(name, f.readLog)
	}
	return f
}

// maxFaults bounds the fatal lines kept of one log.
const maxFaults = 50

func (f *folder) readLog(file *source.File) error {
	if node, ok := nodeOf(file.Base()); ok {
		return f.readLogAs(file, node)
	}
	return f.readLogAs(file, -1)
}

func (f *folder) readLogAs(file *source.File, node int) error {
	log := &nodeLog{file: file, node: node}
	f.logs = append(f.logs, log)
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if content.IsLFSPointer() {
		return source.ErrLFSPointer
	}
	faults := 0
	return readLog(content, file.Limits, func(e event) {
		if e.kind == fatalText {
			faults++
		}
		if e.kind == fatalText && faults <= maxFaults || e.kind != fatalText && log.node >= 0 {
			log.events = append(log.events, e)
		}
	}, func() {})
}

// caseName falls back on the folder, passing over those of the iteration and the step.
func (f *folder) caseName() string {
	name := f.about.Name
	for _, folder := range f.anchor.Folders() {
		if _, err := strconv.Atoi(folder); err != nil {
			name = cmp.Or(name, folder)
		}
	}
	return strings.TrimPrefix(name, "NIXL.EP.")
}

// nodes does not trust the description alone, which says 1 for a list of hosts.
func (f *folder) nodes() int {
	nodes := max(1, f.about.Nodes)
	for _, log := range f.logs {
		nodes = max(nodes, log.node+1)
	}
	return nodes
}
