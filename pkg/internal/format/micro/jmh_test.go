package micro_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
)

const jmhThroughput = `[{
	"jmhVersion": "1.37", "benchmark": "Cache.get", "mode": "thrpt", "threads": 1, "params": {"size": "100"},
	"primaryMetric": {"scoreUnit": "ops/s", "rawData": [[90, 110], ["NaN", "NaN"]]},
	"secondaryMetrics": {
		"·gc.alloc.rate": {"scoreUnit": "MB/sec", "rawData": [[1, 3], [5, 7]]},
		"·gc.time": {"scoreUnit": "ms", "rawData": [[4]]}
	}
}]`

func TestJMHGivesARunForEachFork(t *testing.T) {
	runs := ft.Read(t, "jmh.json", jmhThroughput).Clean(t, 2)

	ft.Want(t, "config", ft.Pairs(runs[0].Config), "name=Cache.get mode=thrpt threads=1 size=100")
	ft.Want(t, "meta", ft.Meta(runs[0]), "jmhVersion=1.37")
	ft.Want(t, "metrics", ft.Metrics(runs[0]), "throughput=100ops/s")
	ft.Want(t, "better", ft.Pairs(runs[0].Better), "throughput=higher")
	ft.Want(t, "reason", runs[1].Reason, "the fork has no finite score")
}

func TestJMHsProfilersAreExtraIfTheyCoverEachIteration(t *testing.T) {
	run := ft.Scan(t, format.Options{All: true}, ft.Files{"jmh.json": jmhThroughput}).Clean(t, 2)[0]

	ft.Want(t, "metrics", ft.Metrics(run), "throughput=100ops/s gc.alloc.rate=2MB/sec")
	ft.Want(t, "repeats", ft.Pairs(run.Repeats), "throughput=[90 110] gc.alloc.rate=[1 3]")
	ft.Want(t, "ungraded", run.Ungraded, "[gc.alloc.rate]")
}

func TestJMHsHistogramStandsForItsMean(t *testing.T) {
	run := ft.Read(t, "jmh.json", `[{"benchmark": "Cache.put", "mode": "sample",
		"primaryMetric": {"scoreUnit": "us/op", "rawDataHistogram": [[[[1, 3], [5, 1]], [[4, 2]]]]}}]`).Clean(t, 1)[0]

	ft.Want(t, "repeats", ft.Pairs(run.Repeats), "time=[2 4]")
	ft.Want(t, "better", ft.Pairs(run.Better), "time=lower")
}

func TestJMHEntryWithoutRawDataIsAProblem(t *testing.T) {
	result := ft.Read(t, "jmh.json", `[{"benchmark": "a", "primaryMetric": {"score": 5}}]`)
	result.WantProblems(t, "jmh.json:1: the JMH entry has no raw data")
}

func TestJMHsOptionsAreSettings(t *testing.T) {
	run := ft.Read(t, "jmh.json", `[{"benchmark": "a", "forks": 1, "jvm": "/home/me/java", "jdkVersion": "21",
		"jvmArgs": ["-Xmx1g", "-Xss1m"], "measurementBatchSize": 5,
		"primaryMetric": {"rawData": [[1]]}}]`).Clean(t, 1)[0]

	ft.Want(t, "meta", ft.Meta(run), "jdkVersion=21 jvmArgs=-Xmx1g -Xss1m measurementBatchSize=5")
	ft.Want(t, "roles", ft.Pairs(run.Roles), "jvmArgs=setting measurementBatchSize=workload")
}

func TestJMHsUnitDecidesWhatThePrimaryMetricIs(t *testing.T) {
	files := ft.Files{"jmh.json": `[{"benchmark": "a", "mode": "avgt",
		"primaryMetric": {"scoreUnit": "ops/s", "rawData": [[5]]},
		"secondaryMetrics": {"throughput": {"scoreUnit": "MB/s", "rawData": [[7]]}}}]`}
	run := ft.Scan(t, format.Options{All: true}, files).Clean(t, 1)[0]

	ft.Want(t, "metrics", ft.Metrics(run), "throughput=5ops/s secondary_throughput=7MB/s")
	ft.Want(t, "better", ft.Pairs(run.Better), "throughput=higher")
}

func TestJMHsLostForksAndIterationsAreMarked(t *testing.T) {
	const entry = `[{"benchmark": "a", "forks": 2, "primaryMetric": {"rawData": [[1, "NaN"]]}}]`
	runs := ft.Read(t, "jmh.json", entry).Clean(t, 2)

	ft.Want(t, "flag", runs[0].Flags[0].Type, "incomplete")
	ft.Want(t, "status", runs[1].Status, "failed")
}

func TestCredentialsInJVMPropertiesAreWithheld(t *testing.T) {
	run := ft.Read(t, "jmh.json", `[{"benchmark": "a", "primaryMetric": {"rawData": [[1]]},
		"jvmArgs": ["-Dimpl=fast", "-Ddb.password=hunter2", "-Dkey=hunter3"]}]`).Clean(t, 1)[0]

	args := run.Meta.Get("jvmArgs").String()
	if !strings.HasPrefix(args, "-Dimpl=fast -Ddb.password=") || strings.Contains(args, "hunter") {
		t.Errorf("the arguments are %q", args)
	}
}
