package nixl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/source"
)

// These are the files of a run folder that are read, beside the logs of its nodes.
const (
	descriptionName = "test-run.toml"
	planName        = "nixl-ep-plan.json"
	jobName         = "slurm-job.toml"
	stdoutName      = "stdout.txt"
	stderrName      = "stderr.txt"
)

// These are files of a run folder that are not read.
const (
	launchScriptName  = "nixl-ep-launch.sh"
	masterAddressName = "nixl-ep-master-ip.txt"
)

// folderNames are all that a run folder holds, beside the logs of its nodes.
var folderNames = []string{
	descriptionName, planName, jobName, stdoutName, stderrName,
	launchScriptName, "cloudai_sbatch_script.sh", "env_vars.sh",
	masterAddressName, "hostfile.txt", "mapping-stdout.txt", "mapping-stderr.txt",
}

const nodeLogPrefix = "nixl-ep-node-"

var nodeLogPattern = parse.NewPattern(`^` + nodeLogPrefix + `(\d{1,6})\.log$`)

func nodeLogName(node int) string {
	return fmt.Sprintf("%s%d.log", nodeLogPrefix, node)
}

// nodeOf returns the node whose log has this name, and false for any other name.
func nodeOf(name string) (int, bool) {
	// Every file of a scan comes here, so most are turned away without the pattern.
	if !strings.HasPrefix(name, nodeLogPrefix) {
		return 0, false
	}

	parts := nodeLogPattern().FindStringSubmatch(source.Uncompressed(name))
	if parts == nil {
		return 0, false
	}
	node, err := strconv.Atoi(parts[1])
	return node, err == nil
}

func isNodeLog(name string) bool {
	_, ok := nodeOf(name)
	return ok
}

// nodeLogsBeside returns the names of the nodes' logs in a file's folder.
func nodeLogsBeside(file *source.File) []string {
	return lists.Filter(file.List("."), isNodeLog)
}

// A part is what a file is to its run folder.
type part int

const (
	// outsideFolder is a file that belongs to no run folder.
	outsideFolder part = iota
	// mainFile is the one file for which the whole folder is read.
	mainFile
	// namedLog is a node's log that the user named.
	namedLog
	// otherFile is read together with the main file, and not for its own sake.
	otherFile
)

// InFolder reports whether the file is part of a run folder.
func InFolder(file *source.File) bool {
	return partOf(file) != outsideFolder
}

func partOf(file *source.File) part {
	name := source.Uncompressed(file.Base())
	if !isNodeLog(name) && !slices.Contains(folderNames, name) {
		return outsideFolder
	}

	mainName := mainFileName(file)
	switch {
	case mainName == "":
		return outsideFolder
	case mainName == file.Base():
		return mainFile
	case file.Named && isNodeLog(file.Base()):
		return namedLog
	}
	return otherFile
}

// mainFileName chooses the main file of a file's folder: its description, else
// its plan, else its first log. It returns "" if the folder is not a run.
func mainFileName(file *source.File) string {
	logs := nodeLogsBeside(file)
	planFile := file.Sibling(planName)
	descriptionFile := file.Sibling(descriptionName)

	hasOwnFiles := len(logs) > 0 || planFile != nil
	switch {
	case descriptionFile != nil && hasOwnFiles:
		return descriptionFile.Base()
	case planFile != nil:
		return planFile.Base()
	case len(logs) > 0 && (!file.Named || hasFailedJob(file)):
		return logs[0]
	case len(logs) > 0:
		return ""
	}

	// CloudAI describes the runs of its other benchmarks under the same name.
	switch templateOf(descriptionFile) {
	case templateName:
		return descriptionFile.Base()
	case "":
		return mainFileWithoutLogs(file)
	}
	return ""
}
