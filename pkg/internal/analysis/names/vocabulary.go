package names

import (
	"strings"

	"bx/pkg/internal/base/parse"
)

// A vocabulary is a set of words in lower case.
type vocabulary map[string]bool

func newVocabulary(words string) vocabulary {
	v := vocabulary{}
	for word := range strings.FieldsSeq(words) {
		v[word] = true
	}
	return v
}

func (v vocabulary) has(word string) bool { return v[strings.ToLower(word)] }

var (
	// countingWords number the runs, as in "run3" and "seed=42", whatever the numbers are.
	countingWords = newVocabulary(`
		run rep repeat repetition replicate rerun retry iter iteration trial seed attempt try take round pass
		day week night nightly node host shard part job jobid slurm task pid id build ci pipeline session copy`)

	// repeatWords are the counting words that number the repeats of one thing.
	repeatWords = newVocabulary(`
		run rep repeat repetition replicate iter iteration trial seed attempt try take round pass`)

	// amountWords are the counting words whose number may instead say how many there were.
	amountWords = newVocabulary(`node shard task iter iteration round`)

	// seedKeys may be short for "seed".
	seedKeys = newVocabulary(`s sd rs`)

	// hostWords start the names of machines, as in "web01" and "server_a".
	hostWords = newVocabulary(`
		node host server srv machine box vm pod instance runner agent worker client rank
		web app db gpu cpu nid cn compute login dgx hpc lab pc ws`)

	// caseWords are the output words that may also number what was measured.
	caseWords = newVocabulary(`test bench benchmark`)

	// runWords name a run by themselves.
	runWords = newVocabulary(`
		copy backup bak rerun retry redo again repeat final latest failed crashed aborted killed
		first second third fourth fifth sixth seventh eighth ninth tenth last
		one two three four five six seven eight nine ten
		monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun
		january february march april may june july august september october november december
		morning noon afternoon evening night today yesterday`)

	// rerunWords name a run in the name of a file. A folder so named holds a whole series, which may be another setup.
	rerunWords = newVocabulary(`earlier later`)

	// sideWords name the sides of a comparison. A number joined to one counts its runs.
	sideWords = newVocabulary(`before after old new baseline candidate control main master tuned patched warm cold`)

	// outputWords say only that a file holds results. A number after one counts the runs, unless it is swept.
	outputWords = newVocabulary(`
		result results res output log logs test bench benchmark benchmarks data report file sample
		measurement metrics stats perf summary`)

	// unclearWords may count runs, as in "r1 r2 r3", or name a setting, as in "r10 r20".
	unclearWords = newVocabulary(`r out worker client server machine box vm pod instance runner agent rank`)

	// countedThings may follow their number as a word of their own, as in "8_threads".
	countedThings = newVocabulary(`
		threads cores cpus gpus nodes workers procs processes ranks clients users vus connections conns streams
		replicas shards partitions instances pods decoders prompts tokens requests rows items rps qps`)

	// settingWords make a setting of the number after them, as in "threads_2", whatever the numbers are.
	settingWords = newVocabulary(`
		thread core cpu gpu proc conn concurrency conc parallel parallelism jobs numjobs
		batch bs batchsize size blocksize block chunk len length ctx context seq seqlen seqs isl osl in input
		tp pp dp ep rate load lambda scale depth iodepth qd level limit timeout delay cache buffer heap mem memory
		lr temp temperature beam topk k n c t x j np dim width freq mtu window
		config cfg case scenario variant exp experiment stage version pr mr`)

	// wholeWords are the keys that take no fractions.
	wholeWords = newVocabulary(`
		thread threads nodes workers proc procs processes ranks clients users vus conn conns connections streams
		replicas shards partitions concurrency conc jobs numjobs j np batch bs batchsize tp pp dp ep iodepth qd`)

	// decimalWords are the keys of counts and rates, in which "k" is 1000. Elsewhere it is 1024.
	decimalWords = newVocabulary(`
		n rows items records keys ops requests prompts users clients vus connections conns steps iters samples
		rate rps qps bw bandwidth bitrate freq`)

	// sizeWords and timeWords are the keys of a size or a duration that follows them, as in "buf_1GB".
	sizeWords = newVocabulary(`
		buf buffer cache heap xmx mem memory ram block blocksize bs chunk payload msg ctx context len n rows items`)
	timeWords = newVocabulary(`rtt latency delay jitter timeout interval ttl duration time wait sleep warmup`)

	// machineSizes end the type of a cloud machine, as in "t3.micro".
	machineSizes = newVocabulary(`nano micro small medium large xlarge metal`)

	// qualifiers are the words that may lead a key of several words, as in "max_num_seqs".
	qualifiers = newVocabulary(`
		max min num n batch batched block chunk page message msg buffer cache queue pool input output prompt
		seq model context request tensor pipeline data expert parallel learning io`)

	// models take any number as part of their name, as in "Qwen3" and "llama-3".
	models = newVocabulary(`
		qwen llama gpt gemma phi glm mistral mixtral deepseek falcon granite olmo bert resnet yolo whisper`)

	// products take a version or a width as part of their name, as in "gcc-13" and "fp8".
	products = newVocabulary(`
		gcc g++ clang clang++ llvm python py go java jdk ruby php rust dotnet net cuda rocm torch vllm sglang
		postgres pg mysql redis linux kernel ubuntu debian rhel
		rtx gtx mi epyc xeon ryzen zen gaudi graviton tpu
		fp bf int mxfp nvfp sha md crc aes ipv http tls ext utf avx sse arm aarch amd raid lz`)
)

// These words stand in the keys that producers write.
var (
	// labelKeys end the keys of free text.
	labelKeys = newVocabulary(`tag tags label note notes comment description desc title experiment`)
	// idKeys end the keys of numbers that name a run.
	idKeys = newVocabulary(`id idx index pid port ports seed`)
	// outputKeys stand in the keys of the paths to which a run writes.
	outputKeys = newVocabulary(`out output result results log logs save artifact artifacts export tmp temp work`)
	// identityKeys stand in the keys whose values say what was measured, even if they look like ids.
	identityKeys = newVocabulary(`version revision commit sha model image checkpoint`)
)

// spelledNumbers may stand before a counted thing, as in "two_decoders".
var spelledNumbers = strings.Fields(`one two three four five six seven eight nine ten`)

// isSettingWord reports whether a number beside the word is a setting.
func isSettingWord(word string) bool {
	return settingWords.has(word) || countedThings.has(word)
}

const acceleratorPattern = `(?:\d+x)?` +
	`(?:a10g?|a30|a40|a100|a800|a6000|h20|h100|h200|h800|b100|b200|b300|g[hb][23]00|l4|l40s?|v100|p100)(?:x\d+)?`

// accelerator matches the name of a GPU.
var accelerator = parse.NewPattern(`(?i)^(?:` + acceleratorPattern + `|(?:rtx|gtx|mi)[-_]?\d{3,4}\w*)$`)

// machineFamily matches the start of the type of a cloud machine.
var machineFamily = parse.NewPattern(`^[a-z]{1,3}\d[a-z]*$`)

// hardwareOrModel matches names that would otherwise be read as a key and a number, or the
// other way round: accelerators, cloud machines, levels of optimisation, sizes of models,
// quantisations and deployments.
var hardwareOrModel = parse.NewPattern(`(?i)^(?:` +
	acceleratorPattern +
	`|x86|[cmrgp]\d[a-z]{1,3}|[a-z]{1,3}\d[a-z]*\.\d+xlarge|(?-i:O[0-3])` +
	`|(?:\d+x|a)?[\d.]+b` +
	`|w\d+a\d+|\d+p\d+d` +
	`|v?\d+\.\d+\.\d+\w*|v\d+\.\d+` +
	`)$`)
