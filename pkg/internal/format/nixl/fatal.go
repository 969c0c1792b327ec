package nixl

import (
	"strings"

	"bx/pkg/internal/base/parse"
)

// A fatalText is something that a sound run never prints.
type fatalText struct {
	text    string
	meaning string
	// shape, if set, must match the line too. It is for words that harmless messages also hold.
	shape parse.Pattern
}

// killedText is what a shell says of a process that got SIGKILL, as from the kernel when memory runs out.
const killedText = "Killed"

// shellReport matches a shell's or a launcher's line on a process that a signal ended.
var shellReport = parse.NewPattern(`(?:^\s*|\d +|: )(?:Killed|Aborted)(?:\s*$|\s{2}| process| by signal| \()`)

// fatalTexts are tried in order, so a line gets the meaning of the first that it holds.
// They are among the [eventClues], of which there can be no more than [source.NewNeedles] takes.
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

	{text: "Segmentation fault", meaning: "a process crashed"},
	{text: "segfault at", meaning: "a process crashed"},
	{text: "Bus error", meaning: "a process crashed"},
	{text: "Illegal instruction", meaning: "a process crashed"},
	{text: "Floating point exception", meaning: "a process crashed"},
	{text: "core dumped", meaning: "a process crashed"},
	{text: "Caught signal", meaning: "a process crashed", shape: parse.NewPattern(`signal (?:[4678]|11)\b`)},
	{text: "Fatal Python error", meaning: "a process crashed"},
	{text: "SIGSEGV", meaning: "a process crashed"},
	{text: "(SIGBUS)", meaning: "a process crashed"},
	{text: "exited on signal", meaning: "a signal ended a process"},
	{text: "terminated with signal", meaning: "a signal ended a process"},
	{text: "ChildFailedError", meaning: "workers failed"},
	{text: "SIGABRT", meaning: "a process aborted"},
	{text: "Aborted", meaning: "a process aborted", shape: shellReport},
	{text: "terminate called", meaning: "a process aborted"},
	{text: "Assertion `", meaning: "a native assertion failed"},
	{text: "out of memory", meaning: "a process ran out of memory"},
	{text: "Out of memory", meaning: "a process ran out of memory"},
	{text: "Out Of Memory", meaning: "a process ran out of memory"},
	{text: "OUT_OF_MEMORY", meaning: "a process ran out of memory"},
	{text: "OutOfMemoryError", meaning: "a process ran out of memory"},
	{text: "OOMKilled", meaning: "a process ran out of memory"},
	{text: "std::bad_alloc", meaning: "a process ran out of memory"},
	{text: "(SIGKILL)", meaning: "a process was killed"},
	{text: killedText, meaning: "a process was killed", shape: shellReport},
	{text: "NCCL error", meaning: "NCCL failed"},
	{text: "NCCL failure", meaning: "NCCL failed"},
	{text: "Watchdog caught", meaning: "NCCL timed out"},
	{text: "UCX  FATAL", meaning: "UCX failed"},
	{text: " Fatal: ", meaning: "a library failed"},
	{text: "DUE TO TIME LIMIT", meaning: "the job ran out of time"},
}

// fatalMeaning says what went wrong, if the line holds a fatal text.
func fatalMeaning(line string) (string, bool) {
	for _, fatal := range fatalTexts {
		if strings.Contains(line, fatal.text) && (fatal.shape == nil || fatal.shape().MatchString(line)) {
			return fatal.meaning, true
		}
	}
	return "", false
}

var terminatedTask = parse.NewPattern(`srun: error: .*: tasks? [\d,-]+: (?:Terminated|Exited with exit code 143)$`)

// reportsKill reports whether the event is srun's word that a task ended by
// SIGTERM. A rank that the plan kills ends in just that way.
func (e *event) reportsKill() bool {
	return terminatedTask().MatchString(e.message)
}
