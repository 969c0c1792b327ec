package nixl

import (
	"regexp"
	"strings"
)

// A fatalText is something that a sound run never prints.
type fatalText struct {
	text    string
	meaning string
}

// fatalTexts are tried in order, so a line gets the meaning of the first that it holds.
var fatalTexts = []fatalText{
	{text: "can't open file", meaning: "the benchmark script is missing"},
	{text: "Traceback (most recent call last):", meaning: "Python raised an exception"},
	{text: "Timed out waiting for NIXL EP master services", meaning: "the store never came up"},
	{text: "Timed out waiting for phase", meaning: "a phase did not complete in time"},
	{text: "NIXL EP launch exited before", meaning: "the primary launch ended early"},
	{text: "NIXL EP launch failed", meaning: "a launch failed"},
	{text: "early NIXL EP failure", meaning: "a launch failed early"},
	{text: "no plan phases were found for rank", meaning: "a worker got a rank that the plan lacks"},
	{text: "recvValueWithTimeout failed", meaning: "the connection to the store was lost"},
	{text: "timed out after 300000ms", meaning: "a wait on the store expired"},
	{text: "Failed to prepare remote memory view", meaning: "UCX could not be set up"},
	{text: "Exited with exit code", meaning: "a Slurm step failed"},
	{text: "srun: error:", meaning: "srun failed"},
	{text: "CANCELLED AT", meaning: "Slurm cancelled the job or a step"},
	{text: "oom_kill event", meaning: "a task ran out of memory"},
	{text: "oom-kill event", meaning: "a task ran out of memory"},
	{text: "Worker processes failed", meaning: "workers failed"},
	{text: "Assertion failed:", meaning: "a native assertion failed"},
	{text: "CUDA error", meaning: "CUDA failed"},
	{text: "illegal memory access", meaning: "CUDA failed"},
	{text: "Kineto profiling was requested but is not supported", meaning: "kineto is not supported"},
	{text: "unexpected failures {", meaning: "ranks failed against the plan"},
	{text: "missing expected failures {", meaning: "a planned kill did not happen"},
}

// fatalMeaning says what went wrong, if the line holds a fatal text.
func fatalMeaning(line string) (string, bool) {
	for _, fatal := range fatalTexts {
		if strings.Contains(line, fatal.text) {
			return fatal.meaning, true
		}
	}
	return "", false
}

var terminatedTask = regexp.MustCompile(`srun: error: .*: tasks? [\d,-]+: (?:Terminated|Exited with exit code 143)$`)

// reportsKill reports whether the event is srun's word that a task ended by
// SIGTERM. A rank that the plan kills ends in just that way.
func (e *event) reportsKill() bool {
	return terminatedTask.MatchString(e.message)
}
