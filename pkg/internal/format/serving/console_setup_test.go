package serving_test

import (
	"testing"

	ft "bx/pkg/internal/format/formattest"
)

func TestServersCommandGivesSettingsToTheBlocksAfterIt(t *testing.T) {
	runs := ft.Read(t, "job.log",
		"+ vllm serve demo/m --tensor-parallel-size 2 --port 8000 --api-key abc123 &\n"+block+
			"vllm serve stopped\n"+block+
			"vllm serve demo/m \\\n  -tp 4 \\\n  --enforce-eager > server.log\n"+block).Clean(t, 3)

	ft.Want(t, "first", ft.Meta(runs[0]), "server.model=demo/m server.tensor_parallel_size=2")
	ft.Want(t, "second", ft.Meta(runs[1]), "server.model=demo/m server.tensor_parallel_size=2")
	ft.Want(t, "third", ft.Meta(runs[2]), "server.enforce_eager=true server.model=demo/m server.tensor_parallel_size=4")
}

func TestSGLangsCommandGivesWhatItsServerWouldPrint(t *testing.T) {
	run := ft.Read(t, "job.log", "python -m sglang.launch_server --model-path m --tp 2\n"+
		heading+"Backend: sglang\n"+figures+closing).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "model=m backend=sglang tp_size=2 rate=inf")
}

func TestHeadingsGiveSettingsUntilTheyAreChanged(t *testing.T) {
	runs := ft.Read(t, "job.log",
		"=== TP=2 ===\n## cache=on, run=1\n"+block+
			"INFO stats: queue=3\nRunning with cache=off...\n"+block).Clean(t, 2)

	ft.Want(t, "first", ft.Meta(runs[0]), "tp=2 cache=on")
	ft.Want(t, "second", ft.Meta(runs[1]), "tp=2 cache=off")
}
