package names

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// expand spells out a list of paths, in which braces and commas work as in a shell. "~" stands for a space.
func expand(text string) []string {
	var paths []string
	for pattern := range strings.FieldsSeq(text) {
		before, rest, found := strings.Cut(pattern, "{")
		if !found {
			paths = append(paths, strings.ReplaceAll(pattern, "~", " "))
			continue
		}
		choices, after, _ := strings.Cut(rest, "}")
		for choice := range strings.SplitSeq(choices, ",") {
			paths = append(paths, expand(before+choice+after)...)
		}
	}
	return paths
}

// outcome lists the configurations that the paths fall into, each with its number of files.
// One whose files differ in a doubtful part is marked with "?".
func outcome(findings *Findings, paths []string) string {
	describe := func(path string) string {
		parts := lists.Map(findings.Settings(path), func(e record.Entry[record.Value]) string {
			return e.Key + "=" + e.Value.String()
		})
		return strings.Join(parts, ",")
	}
	doubts := func(path string) [2]string {
		ofFolders, ofFile := findings.Doubts(path)
		return [2]string{ofFolders, ofFile}
	}

	var configs []string
	for _, alike := range lists.Partition(paths, describe) {
		text := fmt.Sprintf("%s(%d)", describe(alike[0]), len(alike))
		if len(lists.Distinct(lists.Map(alike, doubts))) > 1 {
			text += "?"
		}
		configs = append(configs, text)
	}
	return strings.Join(configs, " ")
}

// repeats are paths that differ only in what names a run.
var repeats = []string{
	"run{1,2,3}.json",
	"results/run-{1,2,4,8}/out.json",
	"{0,1,2}/benchmarks.json",
	"{0001,0002,0004,0005}.json",
	"bench_{33.2,33.9,34.0}.json.zst",
	"bench_{33.2,33.8,34.0}.json",
	"bench_{27,32,33,34}.baseline.json",
	"bench_{1,2,4}.json",
	"bench_{1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16}.json",
	"tp2_{rep,iter,trial,attempt}{1,2}.json",
	"seed{10,20,30}.csv",
	"seed={42,1337}/metrics.json",
	"run={0,1,2}.json",
	"bench_2026-03-{05,10,15}_{04-37-51,10-20-30}.json",
	"2026-03-0{1,2}T{09,12,15}:00:00Z/result.json",
	"2026030{1,2}_{0900,1200,1500}/result.json",
	"run2026030{1,2}-101500.json",
	"2026/03/{05,10,15}/result.json",
	"{05,10,15}-03-2026.json",
	"{15-Jan-2026,Feb3,2026-Dec-01}/r.json",
	"perf-{090000,120000,150000}.json",
	"{1772355600,1772359200,1772362800}.json",
	"{1772355600123,1772359200456}_tp2.json",
	"{3f2504e0-4f89-11d3-9a0c-0305e82c3301,9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d}/tp2.json",
	"tp2_{417ad7f8,c0ffee1,1234e56,b512000}.json",
	"tp2_{x7K2p9Qa,01ARZ3NDEKTSV4RRFFQ69G5FAV}.json",
	"slurm-{481200,481210,481290}.out",
	"bench.o{481203,481377}",
	"job_{4711,4712}/node{01,02}/tp2.log",
	"{web01,web02,web03}/wrk.txt",
	"{host-a,host-b}/tp2.json",
	"{10.0.0.1,10.0.0.2}/tp2.json",
	"{monday,tuesday,Wed}/{1,2}.json",
	"{first,second,3rd}_run.json",
	"{a,b,c}.json",
	"tp2_{a,b,c}.json",
	"result{,~(2),~copy,~-~Copy~(3)}.json",
	"tp2{,_rerun,_final,_again}.json",
	"result{1,2,3}.json",
	"test{7,12}.json",
	"{out,r}{1,2,3}.json",
	"gpu{0,1,2,3}.log",
	"r{9,10,11}.json",
	"baseline{,2,3}.json",
	"2026-W{10,11}/r.json",
	"load/{1,2,3}/r.json",
	"tp2{,-earlier}.json",
	"run{1,2,3_failed}.json",
	"redis-{1,2,3}.csv",
	"build-{118,124,131}/bench.txt",
	"bench.log{,.1,.2.gz}",
	"{run1.tar.gz,run2.zip}!results/a.json",
	"Result.JSON result.json.gz",
	"wandb/run-20260310_{100033-3zwrhyyj,100133-nhszbt47,100233-abcdwxyz}/files/r.json",
	"lightning_logs/version_{3,4,7}/r.json",
	"hpl_gpu{003,017,022}_4812300.csv",
	"gpu{002,004,006}/run{1,2}.csv",
	"adam_s{0,42,1337}.json",
	"tp2/{tmp.aaTrEwxBvc,tmp.Xk3aPq9Lmz,tmpq_3xk9ab}/r.csv",
	"threads4.{1,2,3}.csv",
	"{web01,web02}/run{1,2}.txt",
	"{server_a,server_b}/run{1,2}.txt",
	"worker_{1,2}_run{1,2}.txt",
	"node{1,2,3}/run{1,2}.txt",
	"node{12,16,20}/run{1,2}.txt",
	"node{1,2,4}.txt",
	"slurm-{4812300,4812377}_{1,2,3}.out",
	"{4711,9822}/run{1,2}.txt",
	"builds/{7,8}/run{1,2}.txt",
	"{0310,0415}_run{1,2}.txt",
	"2026-03-0{1,2}/{1,2,3}.txt",
	"run{1,2}_r{1,2}.txt",
	"run1_417ad7f8.txt run2_c0ffee12.txt",
}

func TestRepeatsStayTogether(t *testing.T) {
	for _, text := range repeats {
		paths := expand(text)
		got := outcome(Find([]Group{{Paths: paths}}, Options{}), paths)
		if want := fmt.Sprintf("(%d)", len(paths)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

// examples are paths of one configuration, and what they should be divided into.
var examples = []struct{ paths, want string }{
	// A key and its number.
	{"tp{2,4}_run{1,2}.json", "tp=2(2) tp=4(2)"},
	{"CTX{1024,2048}.json", "ctx=1024(1) ctx=2048(1)"},
	{"qps{0.5,1,1p5}.json", "qps=0.5(1) qps=1(1) qps=1.5(1)"},
	{"lr{1e-3,1e-4}.csv", "lr=0.001(1) lr=0.0001(1)"},
	{"foo{1,2}.json", "foo=1(1) foo=2(1)"},
	{"in128_out{64,128}.json", "out=64(1) out=128(1)"},
	{"tp{1,2}pp{1,2}.json", "tp=1,pp=1(1) tp=1,pp=2(1) tp=2,pp=1(1) tp=2,pp=2(1)"},
	{"{16,32}cores/{1,2}.json", "cores=16(2) cores=32(2)"},
	{"threads_{1,2}_{1,2}.json", "threads=1(2) threads=2(2)"},
	{"{4,8}_threads_2_gpus.json", "threads=4(1) threads=8(1)"},
	{"bench_max_batch_size_{1,2}.json", "max_batch_size=1(1) max_batch_size=2(1)"},
	{"randread_{4k,1M}.json", "size=4096(1) size=1048576(1)"},
	{"ctx{4k,32k}.json", "ctx=4096(1) ctx=32768(1)"},
	{"delay-{10,50}ms.json", "delay_ms=10(1) delay_ms=50(1)"},
	{"threads/{1,4}/run{1,2}.json", "threads=1(2) threads=4(2)"},
	{"bench{,_tp2,_tp4}.json", "(1) tp=2(1) tp=4(1)"},
	{"{one_gpu,two_gpus}.json", "gpus=1(1) gpus=2(1)"},
	{"{1.0,inf}qps.json", "qps=1(1) qps=inf(1)"},
	{"rate_{4,inf}.json", "rate=4(1) rate=inf(1)"},
	{"foo{1,2}_bar{1,2}.json", "foo=1,bar=1(1) foo=1,bar=2(1) foo=2,bar=1(1) foo=2,bar=2(1)"},
	{"mc8_mcr8.json mc16_mcr16.json", "mc=8(1) mc=16(1)"},
	{"2026-03-01_tp2/r.json 2026-03-02_tp4/r.json", "tp=2(1) tp=4(1)"},

	{"threads{1,16}.{1,2,3}.csv", "threads=1(3) threads=16(3)"},
	{"make-j{1,2}.{0,1}.json", "j=1(2) j=2(2)"},
	{"c{8,64}.{1,2}.json", "c=8(2) c=64(2)"},
	{"qps{1,2}.{1,2}.json", "qps=1.1(1) qps=1.2(1) qps=2.1(1) qps=2.2(1)"},
	{"node{1,2,4,8}.csv", "node=1(1) node=2(1) node=4(1) node=8(1)"},
	{"foo{1,3}.{1,2}.json", "foo=1.1(1) foo=1.2(1) foo=3.1(1) foo=3.2(1)"},
	{"s{1,2}.csv", "s=1(1) s=2(1)"},

	// Sizes and durations.
	{"rtt{500us,5ms,1s}.csv", "rtt_ms=0.5(1) rtt_ms=5(1) rtt_ms=1000(1)"},
	{"timeout_{0,30s,2m}.csv", "timeout_ms=0(1) timeout_ms=30000(1) timeout_ms=120000(1)"},
	{"buf_{512MB,1GiB}.csv", "buf=536870912(1) buf=1073741824(1)"},
	{"bs={512,4k,4096}.csv", "bs=512(1) bs=4096(2)"},
	{"rows_{500,10k,1M}.csv", "rows=500(1) rows=10000(1) rows=1000000(1)"},
	{"delay{5,10ms}.csv", "delay=5(1) delay=10ms(1)"},
	{"opt-{125m,350m}.csv", "size=125m(1) size=350m(1)"},
	{"params={350M,7B}.csv", "params=350M(1) params=7B(1)"},

	// What several runs share, where each has a counter of its own.
	{"q{01,02}_run{1,2}.csv", "q=1(2) q=2(2)"},
	{"q{01,02}_{1,2}.csv", "q=1(2) q=2(2)"},
	{"test{1,2}_rep{1,2}.csv", "test=1(2) test=2(2)"},
	{"gpu_util_{0.8,0p85}_run{1,2}.csv", "util=0.8(2) util=0.85(2)"},
	{"oltp_{16,64}_run{1,2}.csv", "oltp=16(2) oltp=64(2)"},
	{"oltp_16_run{1,2}.csv oltp_17_run1.csv", "oltp=16(2) oltp=17(1)"},
	{"rep{1,2}/oltp_{1,2}.csv", "oltp=1(2) oltp=2(2)"},
	{"oltp_{16,64}.{1,2}.csv", "oltp=16(2) oltp=64(2)"},
	{"hpl_{40000,45000}_run{1,2}.csv", "hpl=40000(2) hpl=45000(2)"},
	{"fft_{127,129}_run{1,2}.csv", "fft=127(2) fft=129(2)"},
	{"drop_{0.1,0.3}_s{42,1337}.csv", "drop=0.1(2) drop=0.3(2)"},
	{"client{1,2,4}_run{1,2}.csv", "client=1(2) client=2(2) client=4(2)"},
	{"{old,new}_{3,7}_{1,2}.csv", "variant=old,n=3(2) variant=old,n=7(2) variant=new,n=3(2) variant=new,n=7(2)"},
	{"{128_128,128_2048,2048_128}/r{1,2}.json", "n=128,n_2=128(2) n=128,n_2=2048(2) n=2048,n_2=128(2)"},
	{"llama_{128_64,2048_32}_run{1,2}.json", "n=128,n_2=64(2) n=2048,n_2=32(2)"},
	{"ycsb_{a,b,c}_run{1,2}.json", "variant=a(2) variant=b(2) variant=c(2)"},
	{"{A,B}_{1,2}.csv", "variant=A(2) variant=B(2)"},
	{"workload_{a,b}/run{1,2}.json", "setup=workload_a(2) setup=workload_b(2)"},
	{"{c,c++,c#}/run{1,2}.csv", "setup=c(2) setup=c++(2) setup=c#(2)"},
	{"node{1,2,4}/run{1,2}.csv", "node=1(2) node=2(2) node=4(2)"},
	{"iter{100,1000}_run{1,2}.csv", "iter=100(2) iter=1000(2)"},

	// key=value.
	{"model=llama-3.{1,2}-8b.json", "model=llama-3.1-8b(1) model=llama-3.2-8b(1)"},
	{"lang={c,c++}_tp=2.json", "lang=c(1) lang=c++(1)"},
	{"mode={up,down}+tp=2.json", "mode=up(1) mode=down(1)"},
	{"threads={1,8}/run={0,1}.json", "threads=1(2) threads=8(2)"},
	{"bench_mode={fast,safe}_{1,2}.json", "mode=fast(2) mode=safe(2)"},
	{"batch_size={8,16}_lr=0.1_seed={1,2}.json", "batch_size=8(2) batch_size=16(2)"},
	{"SERVE--max_num_seqs=64-swap_space={4,8}/run=0.json", "swap_space=4(1) swap_space=8(1)"},
	{"model={owl-2b,elk-9b}_tp=2.json", "model=owl-2b(1) model=elk-9b(1)"},
	{"engine=a,tp=2.json engine=b,tp=2.json", "engine=a(1) engine=b(1)"},
	{"date=2026-03-0{1,2}/cache={on,off}/r.json", "cache=on(2) cache=off(2)"},
	{"version={1.1,1.10}/r.json", "version=1.1(1) version=1.10(1)"},

	// Bare numbers in a sweep.
	{"{1,2,4,8}.json", "n=1(1) n=2(1) n=4(1) n=8(1)"},
	{"out_{4,8,20}.csv.zst", "out=4(1) out=8(1) out=20(1)"},
	{"wait-{0.5,1.5,2}.csv", "wait=0.5(1) wait=1.5(1) wait=2(1)"},
	{"loss_{0.1,0.2,0.3}.csv", "loss=0.1(1) loss=0.2(1) loss=0.3(1)"},
	{"{1,10,100}/{1,2}.json", "n=1(2) n=10(2) n=100(2)"},
	{"out_{10,20,30}_{1,2}.json", "out=10(2) out=20(2) out=30(2)"},
	{"20260301_{512,1024,2048}.json", "n=512(1) n=1024(1) n=2048(1)"},
	{
		"owl_{2,4,6}.json elk_4.json",
		"variant=owl,n=2(1) variant=owl,n=4(1) variant=owl,n=6(1) variant=elk,n=4(1)",
	},
	{
		"old/out_{4,8,20}.csv new/out_4.csv",
		"setup=old,out=4(1) setup=old,out=8(1) setup=old,out=20(1) setup=new,out=4(1)",
	},
	{"old_{1,3,5}.json new_{2,4,6}.json", "variant=old(3) variant=new(3)"},

	// Words in a name that also holds a setting, or that come again in several runs.
	{"bench-Qwen3-8B{,-offload}.json", "variant=base(1) variant=offload(1)"},
	{"{agg,pd_1p2d}_in128.jsonl", "variant=agg(1) variant=pd_1p2d(1)"},
	{"{h100,h200,l40s}.json", "variant=h100(1) variant=h200(1) variant=l40s(1)"},
	{"GLM-{4.5,4.6}-Air.txt", "variant=GLM-4.5(1) variant=GLM-4.6(1)"},
	{"llama-3-{8b,70b}.json", "variant=llama-3-8b(1) variant=llama-3-70b(1)"},
	{"{fp8,fp16,bf16}.json", "variant=fp8(1) variant=fp16(1) variant=bf16(1)"},
	{"gcc-{12,13}.txt", "variant=gcc-12(1) variant=gcc-13(1)"},
	{"app-{0.18.0,0.19.0}.json", "variant=0.18.0(1) variant=0.19.0(1)"},
	{"{before,after}{1,2,3}.txt", "variant=before(3) variant=after(3)"},
	{"{a,b,c}{1,2}/r.txt", "setup=a(2) setup=b(2) setup=c(2)"},
	{"{fast,safe}{1,2}/r.txt", "setup=fast(2) setup=safe(2)"},
	{"{A,B}{1,2}.json", "variant=A(2) variant=B(2)"},
	{"{baseline,tuned}_{1,2,3}.json", "variant=baseline(3) variant=tuned(3)"},
	{"2026030{1,2}/{nginx,caddy}.json", "variant=nginx(2) variant=caddy(2)"},
	{"{快速,普通}_{1,2}.json", "variant=快速(2) variant=普通(2)"},

	{"b8s{128,256}h16.csv", "variant=b8s128h16(1) variant=b8s256h16(1)"},
	{"hpcg_{64x64x64,128x128x128}.csv", "variant=64x64x64(1) variant=128x128x128(1)"},

	// Folders.
	{"{c5.2xlarge,c5.xlarge,t3.micro}/r.json", "setup=c5.2xlarge(1) setup=c5.xlarge(1) setup=t3.micro(1)"},
	{"gcc-O{2,3}/r.json", "setup=gcc-O2(1) setup=gcc-O3(1)"},
	{"{tmpfs_cache,tmp_nocache}/{1,2}.json", "setup=tmpfs_cache(2) setup=tmp_nocache(2)"},
	{"{baseline,tuned}/{1,2,3}/r.json", "setup=baseline(3) setup=tuned(3)"},
	{"{h100,b200}/r.json", "setup=h100(1) setup=b200(1)"},
	{"{baseline,tuned}-run{1,2}/r.json", "setup=baseline(2) setup=tuned(2)"},
	{"2026-03-0{1,2}/{old,new}/r.json", "setup=old(2) setup=new(2)"},
	{"{old,new}.tar.gz!{1,2}.json", "setup=old(2) setup=new(2)"},
	{"old/old_{1,2}.json new/new_{1,2}.json", "setup=old(2) setup=new(2)"},
	{"{llm-d-1p1d,vllm-2replicas}/{1,2}.json", "setup=llm-d-1p1d(2) setup=vllm-2replicas(2)"},
	{
		"{base,base-old,mnbt512,mnbt8192}/{1,2}.json",
		"setup=base(2) setup=base-old(2) setup=mnbt512(2) setup=mnbt8192(2)",
	},
	{
		"{h100,b200}/{old,new}/{1,2}.json",
		"setup=h100,setup_2=old(2) setup=h100,setup_2=new(2) setup=b200,setup_2=old(2) setup=b200,setup_2=new(2)",
	},
	{"{old,new/fast,new/slow}/{1,2}.json", "setup=old(2) setup=new/fast(2) setup=new/slow(2)"},
	{"{vllm,sglang}_tp{2,4}/r.json", "setup=vllm,tp=2(1) setup=vllm,tp=4(1) setup=sglang,tp=2(1) setup=sglang,tp=4(1)"},
	{"{known,unknown}/{1,2}.json", "setup=known(2) setup=(unknown)(2)"},

	// Too little evidence to divide, and too much to say nothing.
	{"{alice,bob}.json", "(2)?"},
	{"{1,2,3}/run{1,2}.json", "(6)?"},
	{"{alice,bob}/r.json", "(2)?"},
	{"{brave-otter-1,calm-fox-2}.json", "(2)?"},
	{"warmup.json run{1,2}.json", "(3)?"},
	{"bench-{9f8e7d6,a1b2c3d}-{0,1}.txt", "(4)?"},
	{"q{01,02,03}.csv", "(3)?"},
	{"ycsb_{a,b}_2026030{1,2}.csv", "(4)?"},
	{"logs/version_{0,1,2}/r.json", "(3)?"},
	{"bench-{bnm55,7zzkr,h2v8c}/r.json", "(3)?"},
	{"out_{128,4096}.json", "(2)?"},
	{"lib-{1.3,1.5}-results.json", "(2)?"},
}

func TestSettingsAreFound(t *testing.T) {
	for _, example := range examples {
		paths := expand(example.paths)
		if got := outcome(Find([]Group{{Paths: paths}}, Options{}), paths); got != example.want {
			t.Errorf("%s\n got %s\nwant %s", example.paths, got, example.want)
		}
	}
}

func TestOrderAndLeadingFoldersDoNotMatter(t *testing.T) {
	const root = "/home/u7/node5/h100/tp8/10g/"
	random := rand.New(rand.NewPCG(1, 2))
	for _, example := range examples {
		paths := lists.Map(expand(example.paths), func(path string) string { return root + path })
		shuffled := slices.Clone(paths)
		random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })

		got := outcome(Find([]Group{{Paths: shuffled}}, Options{}), paths)
		if got != example.want {
			t.Errorf("%s\n got %s\nwant %s", example.paths, got, example.want)
		}
	}
}

func group(key, value, paths string) Group {
	return Group{Config: record.Fields{{Key: key, Value: record.Infer(value)}}, Paths: expand(paths)}
}

func TestNamesBesideAConfig(t *testing.T) {
	for _, example := range []struct {
		about  string
		groups []Group
		want   string
	}{
		{
			"a key that divides one group is given to all",
			[]Group{group("model", "owl", "a_tp{2,4}.json"), group("model", "elk", "b_tp8.json")},
			"tp=2(1) tp=4(1) tp=8(1)",
		},
		{
			"a key that restates the config is left out",
			[]Group{group("concurrency", "8", "r_c8.json r.json"), group("concurrency", "32", "r_c32.json")},
			"(3)",
		},
		{
			"a key that contradicts the config does not hide it",
			[]Group{group("tp", "1", "tp{2,4}.json")},
			"named_tp=2(1) named_tp=4(1)",
		},
		{
			"words that restate the config are no part of a variant",
			[]Group{group("model", "x/Owl", "owl_tp2_{fast,safe}.json"), group("model", "x/Elk", "elk_tp2_fast.json")},
			"variant=fast(2) variant=safe(1)",
		},
		{
			"a setup is given to a folder of the same name elsewhere",
			[]Group{group("model", "owl", "owl/{old,new}/{1,2}.json"), group("model", "elk", "elk/old/1.json")},
			"setup=old(3)? setup=new(2)",
		},
		{
			"runs of two configurations that are numbered in turn are no sweep",
			[]Group{group("model", "owl", "r_{1,3,5}.json"), group("model", "elk", "r_{2,4,6}.json")},
			"(6)",
		},
	} {
		paths := slices.Concat(lists.Map(example.groups, func(g Group) []string { return g.Paths })...)
		if got := outcome(Find(example.groups, Options{}), paths); got != example.want {
			t.Errorf("%s\n got %s\nwant %s", example.about, got, example.want)
		}
	}
}

func TestPointsOfASweepAreDividedByHardwareAlone(t *testing.T) {
	for paths, want := range map[string]string{
		"{h100,h200}_bench.txt": "variant=h100(1) variant=h200(1)",
		"{h100,h200}/bench.txt": "setup=h100(1) setup=h200(1)",
		"h100_{low,high}.txt":   "(2)?",
		"h100_n{50,100}.txt":    "(2)",
	} {
		points := lists.Map(expand(paths), func(path string) Group { return Group{Paths: []string{path}, Sweep: "s"} })
		if got := outcome(Find(points, Options{}), expand(paths)); got != want {
			t.Errorf("%s\n got %s\nwant %s", paths, got, want)
		}
	}
}

func wanted(key string, values ...string) Options {
	return Options{Wanted: record.Map[[]record.Value]{{Key: key, Value: lists.Map(values, record.Text)}}}
}

func TestOptions(t *testing.T) {
	const both = "{old,new}/tp{2,4}.json"
	for _, example := range []struct {
		options     Options
		paths, want string
	}{
		{Options{IgnoreFolders: true}, both, "tp=2(2) tp=4(2)"},
		{Options{IgnoreFiles: true}, both, "setup=old(2) setup=new(2)"},
		{Options{IgnoreFolders: true, IgnoreFiles: true}, both, "(4)"},
		{Options{Ignore: []string{"tp"}}, both, "setup=old(2) setup=new(2)"},
		{Options{Ignore: []string{"setup"}}, both, "tp=2(2) tp=4(2)"},
		{Options{Ignore: []string{"variant"}}, "{fast,safe}_tp2.json", "(2)"},
		{wanted("nodes"), "nodes2/{1,4}nodes/r.json", "nodes=1(1) nodes=4(1)"},
		{wanted("nodes"), "nodes2/{r,4nodes}.json", "nodes=2(1) nodes=4(1)"},
		{wanted("pg"), "pg{15,16}/{1,2}.json", "pg=15(2) pg=16(2)"},
		{wanted("rtt_ms"), "rtt1s_{1,2}.json", "rtt_ms=1000(2)"},
		{wanted("rtt"), "rtt{5ms,1s}.json", "rtt=5(1) rtt=1000(1)"},
		{Options{Ignore: []string{"rtt_ms"}}, "rtt{5ms,1s}.json", "(2)"},
		{wanted("variant", "a", "b"), "ycsb_b_run{1,2}.json", "variant=b(2)"},
		{wanted("setup", "load_a", "load_b"), "load_b/run{1,2}.json", "setup=load_b(2)"},
		{wanted("tp"), "new/tp2/{1,2}.json", "tp=2(2)"},
		{wanted("setup", "fast", "safe"), "new/safe/{1,2}.json", "setup=safe(2)"},
		{wanted("variant", "pd", "pd_inter"), "bench_pd_inter_{1,2}.json", "variant=pd_inter(2)"},
		{wanted("variant", "a", "b", "pd_a", "pd_b"), "pd_{a,b}x_tp2.json", "variant=ax(1) variant=bx(1)"},
		{wanted("variant", "up", "pd_up", "pd_down"), "pd_{up,down}_tp2.json", "variant=pd_up(1) variant=pd_down(1)"},
		{wanted("setup", "base", "tuned"), "base/tuned/{1,2}.json", "setup=tuned(2)"},
		{wanted("out", "4", "8", "20"), "out_{4,8}_1.json", "out=4(1) out=8(1)"},
		{wanted("n", "1", "2", "4", "8"), "{4,8}/{1,2}.json", "n=4(2) n=8(2)"},
		{wanted("variant", "base", "offload"), "bench_{1,2}.json", "variant=base(2)"},
	} {
		paths := expand(example.paths)
		if got := outcome(Find([]Group{{Paths: paths}}, example.options), paths); got != example.want {
			t.Errorf("%s with %+v\n got %s\nwant %s", example.paths, example.options, got, example.want)
		}
	}
}

func TestSettingsThatAllPathsShare(t *testing.T) {
	for paths, want := range map[string]string{
		"concurrency64_run{1,2}.csv":       "concurrency=64",
		"tp8/old/mode=fast/c4_n{1,2}.json": "mode=fast c=4",
		"tp8/threads_4/r.json":             "threads=4",
		"foo3_run{1,2}.json":               "",
		"gpu003_timeout1s.json":            "timeout_ms=1000",
		"tp2.json r.json":                  "",
	} {
		shared := Find([]Group{{Paths: expand(paths)}}, Options{}).Shared
		got := lists.Map(shared, func(e record.Entry[record.Value]) string { return e.Key + "=" + e.Value.String() })
		if strings.Join(got, " ") != want {
			t.Errorf("%s\n got %s\nwant %s", paths, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, example := range examples {
		f.Add(strings.Join(expand(example.paths), "\n"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		paths := lists.Distinct(strings.Split(text, "\n"))
		findings := Find([]Group{{Paths: paths}}, Options{})
		for _, path := range paths {
			for _, entry := range findings.Settings(path) {
				if entry.Key == "" || !slices.Contains(findings.Keys, entry.Key) {
					t.Errorf("%q has the key %q, and the keys are %q", path, entry.Key, findings.Keys)
				}
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	for _, count := range []int{20_000, 200_000} {
		paths := make([]string, count)
		for i := range paths {
			paths[i] = fmt.Sprintf("results/h100/tp%d/bench_c%d_%d.json", 1<<(i%4), i/40, 1772355600+7*i)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				Find([]Group{{Paths: paths}}, Options{})
			}
		})
	}
}
