package nixl

import (
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/format/nixl/plan"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A folder is one run, read whole. Any of its files may be missing.
type folder struct {
	// origin is the file through which the folder was found.
	origin      *source.File
	description description
	job         slurmJob
	// jobText is the text of the job's file, for finding the line of a key.
	jobText string
	// plan is nil if the folder has none.
	plan plan.Plan
	logs []*nodeLog
	// unreadable tells of the files that are there, but could not be read.
	unreadable []*record.Problem
}

// launcherNode stands for the node of the launcher's own output.
const launcherNode = -1

// maxFatalLines bounds the fatal lines that are kept of one log.
const maxFatalLines = 50

// A nodeLog is the output of one node, or of the launcher.
type nodeLog struct {
	file       *source.File
	node       int
	events     []event
	fatalLines int
}

// add keeps an event, unless it is of no use to the verdict or the records.
func (l *nodeLog) add(e event) {
	if e.kind == fatalLine {
		l.fatalLines++
		if l.fatalLines <= maxFatalLines {
			l.events = append(l.events, e)
		}
		return
	}

	// The launcher may echo what the nodes print, which must not count twice.
	if l.node != launcherNode {
		l.events = append(l.events, e)
	}
}

// readFolder reads the run folder that a file is part of.
func readFolder(origin *source.File) *folder {
	f := &folder{origin: origin}
	f.readIfPresent(descriptionName, f.readDescription)
	f.readIfPresent(planName, f.readPlan)
	f.readIfPresent(jobName, f.readJob)

	// A log that is there both plain and compressed is read once.
	logNames := slices.CompactFunc(nodeLogsBeside(origin), func(a, b string) bool {
		return source.Uncompressed(a) == source.Uncompressed(b)
	})
	for _, name := range logNames {
		f.readIfPresent(name, f.readLog)
	}
	f.readIfPresent(stdoutName, f.readLog)
	f.readIfPresent(stderrName, f.readLog)
	return f
}

// readIfPresent reads one of the folder's files, and notes it if that fails.
func (f *folder) readIfPresent(name string, read func(*source.File) error) {
	file := f.origin.Sibling(name)
	if file == nil {
		return
	}
	if err := read(file); err != nil {
		f.unreadable = append(f.unreadable, scan.ProblemOf(file.Name, err))
	}
}

func (f *folder) readDescription(file *source.File) error {
	_, err := readTOML(file, &f.description)
	if err != nil {
		return err
	}

	// The plan among the arguments serves where the plan's own file is missing.
	planText := f.description.Definition.Args["plan"]
	if planText.Absent() || f.origin.Sibling(planName) != nil {
		return nil
	}
	f.plan, err = plan.Parse([]byte(planText.String()))
	return err
}

func (f *folder) readPlan(file *source.File) error {
	data, err := file.ReadAll()
	if err != nil {
		return err
	}
	f.plan, err = plan.Parse(data)
	return err
}

func (f *folder) readJob(file *source.File) (err error) {
	f.jobText, err = readTOML(file, &f.job)
	return err
}

func (f *folder) readLog(file *source.File) error {
	node, ok := nodeOf(file.Base())
	if !ok {
		node = launcherNode
	}
	return f.readLogOfNode(file, node)
}

func (f *folder) readLogOfNode(file *source.File, node int) error {
	// The log is listed first, so that one that cannot be read is not also called missing.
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
	return readEvents(content, file.Limits, log.add, nil)
}

func (f *folder) logsNamed(name string) []*nodeLog {
	return lists.Filter(f.logs, func(log *nodeLog) bool { return log.file.Base() == name })
}

// caseName returns the name in the description, or else that of the case's folder.
func (f *folder) caseName() string {
	name := f.description.Name
	if name == "" {
		name = caseFolderOf(f.origin)
	}
	return strings.TrimPrefix(name, "NIXL.EP.")
}

// caseFolderOf returns the name of the nearest folder above a file that is not
// a number, as the folders of an iteration and of a step are.
func caseFolderOf(file *source.File) string {
	for _, name := range file.Folders() {
		_, err := strconv.Atoi(name)
		if err != nil && name != "" {
			return name
		}
	}
	return ""
}

// nodeCount also counts the logs, since the description says 1 for a list of hosts.
func (f *folder) nodeCount() int {
	count := max(1, f.description.Nodes)
	for _, log := range f.logs {
		count = max(count, log.node+1)
	}
	return count
}
