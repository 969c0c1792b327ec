package nixl

import (
	"slices"
	"strconv"

	"bx/pkg/internal/input/source"
)

// launcherNames are the files that only a launcher of NIXL EP leaves.
var launcherNames = []string{launchScriptName, masterAddressName}

// mainFileWithoutLogs chooses the main file of a run whose job ended before it wrote a
// description, a plan or a log. It returns "" if nothing shows that the folder is such a run.
func mainFileWithoutLogs(file *source.File) string {
	isPresent := func(name string) bool { return file.Sibling(name) != nil }
	if !hasFailedJob(file) && !slices.ContainsFunc(launcherNames, isPresent) && !isIterationOfRun(file) {
		return ""
	}

	first := slices.IndexFunc(folderNames, isPresent)
	if first < 0 {
		return ""
	}
	return file.Sibling(folderNames[first]).Base()
}

// hasFailedJob reports whether Slurm's account in a file's folder tells of a failure.
func hasFailedJob(file *source.File) bool {
	jobFile := file.Sibling(jobName)
	if jobFile == nil {
		return false
	}

	var job slurmJob
	_, err := readTOML(jobFile, &job)
	return err == nil && (job.hasBadState() || job.hasBadExitCode())
}

// isIterationOfRun reports whether a file's folder is numbered, and folder 0 or a neighbour has a node's log.
func isIterationOfRun(file *source.File) bool {
	folders := file.Folders()
	if len(folders) == 0 {
		return false
	}
	number, err := strconv.Atoi(folders[0])
	if err != nil {
		return false
	}

	return slices.ContainsFunc([]int{0, number - 1, number + 1}, func(other int) bool {
		return other != number && file.Sibling("../"+strconv.Itoa(other)+"/"+nodeLogName(0)) != nil
	})
}
