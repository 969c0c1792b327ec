package launch

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
)

var notInJobName = parse.NewPattern(`[^\w.-]+`)

// directives returns the options for the script's #SBATCH lines.
func (j *Job) directives() []string {
	options := []string{
		"--job-name=" + notInJobName().ReplaceAllString(j.Name, "_"),
		fmt.Sprintf("--nodes=%d", j.Nodes),
		"--ntasks-per-node=1",
	}
	if j.Partition != "" {
		options = append(options, "--partition="+j.Partition)
	}
	if j.Account != "" {
		options = append(options, "--account="+j.Account)
	}
	if j.NodeList != "" {
		options = append(options, "--nodelist="+j.NodeList)
	}
	if j.GPUs > 0 {
		options = append(options, fmt.Sprintf("--gpus-per-node=%d", j.GPUs))
	}
	if j.Unlimited {
		options = append(options, "--time=0")
	} else if j.TimeLimit > 0 {
		options = append(options, "--time="+formatTimeLimit(j.TimeLimit))
	}
	return append(options, j.Directives...)
}

// formatTimeLimit gives seconds as D-HH:MM:SS, which nobody can misread.
func formatTimeLimit(seconds int) string {
	minutes := seconds / 60
	hours := minutes / 60
	days := hours / 24
	return fmt.Sprintf("%d-%02d:%02d:%02d", days, hours%24, minutes%60, seconds%60)
}

// srunOptions returns the options for each srun, but for the mounts, which need the run's folder.
func (j *Job) srunOptions() []string {
	options := slices.Clone(j.SrunArgs)
	if j.MPI != "" {
		options = append(options, "--mpi="+j.MPI)
	}
	if j.Image == "" {
		return options
	}

	options = append(options, "--container-image="+j.Image, "--no-container-mount-home")
	if len(j.Env) > 0 {
		// Without this, a variable that the image sets would win over the user's.
		names := lists.Map(j.Env, variableName)
		options = append(options, "--container-env="+strings.Join(names, ","))
	}
	return options
}

func variableName(variable string) string {
	name, _, _ := strings.Cut(variable, "=")
	return name
}
