// Package nixl reads the logs of NIXL EP, an elastic expert-parallel GPU
// benchmark, and of its relatives DeepEP and UCCL-EP.
//
// It takes a loose log, or a run folder as CloudAI and bx-nixl launch leave it:
// a log for each node, with a description, a plan and Slurm's account of the
// job. It gives a run record for each measurement, and a [Verdict] on whether
// the run was sound.
//
// Start reading at [Read]. log.go turns lines into events, folder.go gathers a
// folder's files, and judge.go holds the rules of a sound run.
package nixl

import (
	"slices"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Format is the format's name in run records.
const Format = "nixl"

// Read emits the runs of a loose log as its lines arrive, or those of a run
// folder. A folder is read once, when the scan comes to its main file.
func Read(in *scan.Input) error {
	in.Format = Format

	switch partOf(in.File) {
	case outsideFolder:
		return readLooseLog(in)
	case mainFile:
		f := readFolder(in.File)
		f.emit(in, f.logs)
	case namedLog:
		// The user asked for this log's records only, but it is judged with its folder.
		f := readFolder(in.File)
		f.emit(in, f.logsNamed(in.File.Base()))
	case otherFile:
		return scan.Companion("it describes the NIXL EP run in its folder, and is read with that")
	}
	return nil
}

// roles tell later stages what this format's keys mean. A run keeps those of the keys that it has.
var roles = record.Roles{
	{Key: "case", Value: record.RoleCase},
	{Key: "node", Value: record.RolePlacement},
	{Key: "phase", Value: record.RolePhase},
	{Key: "rank", Value: record.RolePeer},
	{Key: "slurm_job", Value: record.RolePerRun},
	{Key: "num_tokens", Value: record.RoleWorkload},
	{Key: "hidden", Value: record.RoleWorkload},
	{Key: "hidden_dim", Value: record.RoleWorkload},
	{Key: "num_topk", Value: record.RoleWorkload},
	{Key: "num_experts", Value: record.RoleWorkload},
	{Key: "num_experts_per_rank", Value: record.RoleWorkload},
}

// emitRun sends on a run that the file holds, with what later stages need to know of its keys and its place.
func emitRun(in *scan.Input, file *source.File, run *record.Run) {
	// Where a key has two roles, the first counts.
	run.Roles = slices.Concat(roles, run.Roles)
	run.Folder = file.Dir()
	in.EmitFrom(file, run)
}
