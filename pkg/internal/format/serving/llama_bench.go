package serving

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// LlamaBench reads the results of llama.cpp's llama-bench, in which each row is a run.
// A row of CSV or Markdown is first made into the object that the JSON would hold.
var LlamaBench = scan.Format{
	Name:  "llama-bench",
	About: "llama.cpp's llama-bench, as JSON, JSON lines, CSV or Markdown",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return doc.Has("build_commit") && doc.Has("avg_ts") },
		NewReader: scan.EachDocument(readLlamaRow),
	},
	Text: &scan.Text{Match: isLlamaText, Read: readLlamaText, Anywhere: true},
}

// llamaNotSettings are the fields that are read apart, or left out.
var llamaNotSettings = strings.Fields(`model_type model_filename model_size model_n_params build_number test_time
	n_prompt n_gen n_depth avg_ns stddev_ns avg_ts stddev_ts samples_ns samples_ts`)

func readLlamaRow(in *scan.Input, doc jsondoc.Node) error {
	row := doc.Index()

	run := in.NewDraft()
	run.InOrder = true
	run.Time = scan.StampOf(row["test_time"])
	if run.Time != "" {
		run.ProducerID = row["avg_ns"].Text()
	}

	// Builds that know no depth test at 0.
	depth, _ := row["n_depth"].Int()
	prompt, _ := row["n_prompt"].Int()
	generated, _ := row["n_gen"].Int()
	run.Config.Set("model", scan.Setting(row["model_type"]))
	run.Config.Set("n_prompt", record.Number(float64(prompt)))
	run.Config.Set("n_gen", record.Number(float64(generated)))
	run.Config.Set("n_depth", record.Number(float64(depth)))
	run.Axis = "n_depth"
	run.Declare(record.RoleWorkload, "n_prompt", "n_gen", "n_depth")

	keepLlamaSettings(run, doc)
	addLlamaMetrics(run, row, llamaMetric(prompt, generated))
	in.EmitDraft(run)
	return nil
}

func keepLlamaSettings(run *scan.Draft, row jsondoc.Node) {
	// The model's folder may hold a user's name.
	path := row.Get("model_filename").Text()
	run.KeepSetting("model_file", record.Text(path[strings.LastIndexAny(path, `/\`)+1:]))

	for key, value := range row.Members() {
		switch {
		case slices.Contains(llamaNotSettings, key):
		case key == "build_commit":
			// A hash may look like a number.
			run.KeepSetting(key, record.Text(value.Text()))
		case value.IsBool() && value.True():
			// A switch is 0 or 1 in CSV, and in the JSON of some builds.
			run.KeepSetting(key, record.Number(1))
		case value.IsBool():
			run.KeepSetting(key, record.Number(0))
		default:
			run.KeepSettings(key, value)
		}
	}
}

// llamaMetric names a test's rate by the tokens that it counts.
func llamaMetric(prompt, generated int) string {
	switch {
	case generated == 0:
		return "input_throughput"
	case prompt == 0:
		return "output_throughput"
	}
	return "total_throughput"
}

func addLlamaMetrics(run *scan.Draft, row scan.Members, metric string) {
	rate, isNumber := row["avg_ts"].Float()
	if !isNumber || rate <= 0 {
		run.Fail("it has no rate of tokens")
		return
	}

	run.AddMetric(metric, rate, "tok/s")
	samples := scan.Numbers(row["samples_ts"])
	if len(samples) > 1 && !slices.ContainsFunc(samples, math.IsNaN) {
		run.Repeats.Set(metric, samples)
	}

	run.AddExtra("duration", row["avg_ns"].Number(), "ns")
	markUngraded(run)
}

var (
	llamaHeader = parse.NewPattern(`^(?:\| *model .*\| *test *\| *t/s *\||build_commit,.*,avg_ts,)`)
	// llamaTest matches tests such as "pp 64", "pp512+tg128" and "tg32 @ d4096".
	llamaTest  = parse.NewPattern(`^(?:pp ?(\d+))?\+?(?:tg ?(\d+))?(?: @ d(\d+))?$`)
	llamaBuild = parse.NewPattern(`^build: (\w+) \(\d+\)`)
	llamaError = parse.NewPattern(
		`^(?:main|llama_bench): error: |CUDA error: |GGML_ASSERT|Segmentation fault|\(core dumped\)|^Killed\b`)
	// pageMarkup matches a heading or a code fence, neither of which llama-bench prints.
	pageMarkup = parse.NewPattern("(?m)^(?:#+ |```)")

	// llamaFields gives the names in the JSON of the columns that Markdown shortens.
	llamaFields = map[string]string{
		"model": "model_type", "size": "model_size", "params": "model_n_params", "backend": "backends",
		"threads": "n_threads", "ngl": "n_gpu_layers", "fa": "flash_attn", "sm": "split_mode", "ts": "tensor_split",
		"nkvo": "no_kv_offload", "mmap": "use_mmap", "embd": "embeddings", "dev": "devices",
		"ot": "tensor_buft_overrides", "nopo": "no_op_offload",
	}
)

func isLlamaText(head scan.Head) bool {
	if !head.Contains(" t/s", "\u00a0t/s", "|t/s", ",avg_ts,") {
		return false
	}

	// A page that only quotes tables is no result.
	if !head.File.Named && head.IsMarkdown() && pageMarkup().Match(head.Bytes) {
		return false
	}

	// Each line is looked at as it will be read, without colour codes and odd spaces.
	found := false
	look := func(line source.Line) error {
		found = found || llamaHeader().MatchString(strings.TrimSpace(line.Text))
		return nil
	}
	// Only a line beyond the limits fails, and no line after it could be read.
	_ = source.ReadLines(bytes.NewReader(head.Bytes), head.File.Limits, source.LineOptions{}, look)
	return found
}

// A llamaText reads the tables in one file, between whose rows may stand the lines of a log.
type llamaText struct {
	in *scan.Input

	// columns are those of the last header, which is on headerLine.
	columns    []string
	headerLine int
	isCSV      bool
	// rows wait for the line after their table, which names the build.
	rows []scan.Members
	// isAdjacent says that no blank line has come since the last header or row.
	isAdjacent bool
}

func readLlamaText(in *scan.Input) error {
	text := &llamaText{in: in}
	if err := in.Lines(text.readLine); err != nil {
		return err
	}
	return text.endTable("")
}

func (t *llamaText) readLine(line source.Line) error {
	text := strings.TrimSpace(line.Text)
	switch {
	case text == "":
		t.isAdjacent = false
	case llamaHeader().MatchString(text):
		return t.startTable(text, line.Number)
	case llamaBuild().MatchString(text):
		return t.endTable(llamaBuild().FindStringSubmatch(text)[1])
	case llamaError().MatchString(text):
		t.in.Problem(line.Number, "llama-bench failed, so tests may be missing: %.200s", text)
	case t.columns == nil:
	case t.isCSV:
		t.readCSVRow(text, line.Number)
	case strings.HasPrefix(text, "|") && strings.Trim(text, "|-: ") != "":
		t.readMarkdownRow(text, line.Number)
	}
	return nil
}

func (t *llamaText) startTable(header string, line int) error {
	if err := t.endTable(""); err != nil {
		return err
	}

	t.headerLine = line
	t.isAdjacent = true
	t.isCSV = !strings.HasPrefix(header, "|")
	t.columns = strings.Split(header, ",")
	if !t.isCSV {
		t.columns = lists.Map(llamaCells(header), func(name string) string { return cmp.Or(llamaFields[name], name) })
	}
	return nil
}

func llamaCells(line string) []string {
	return lists.Map(strings.Split(strings.Trim(line, "|"), "|"), strings.TrimSpace)
}

func (t *llamaText) readCSVRow(text string, line int) {
	cells, err := csv.NewReader(strings.NewReader(text)).Read()
	switch {
	case err == nil && len(cells) == len(t.columns):
		t.rows = append(t.rows, t.rowOf(cells))
	case strings.HasPrefix(text, `"`) || len(cells) > len(t.columns)/2:
		t.in.BadLine(line, "this row of llama-bench is cut off, or does not fit its header")
	}
}

func (t *llamaText) readMarkdownRow(text string, line int) {
	cells := llamaCells(text)
	var test []string
	if len(cells) == len(t.columns) && strings.HasSuffix(text, "|") {
		test = llamaTest().FindStringSubmatch(cells[len(cells)-2])
	}
	if test == nil || test[1]+test[2] == "" {
		// After a blank line it may be a row of some other table.
		if t.isAdjacent || strings.Contains(text, "±") {
			t.in.BadLine(line, "this row of llama-bench is cut off, or does not fit its header")
		}
		return
	}

	row := t.rowOf(cells)
	rate, _, _ := strings.Cut(cells[len(cells)-1], " ")
	row["avg_ts"] = jsondoc.Parse(quote(rate))
	row["n_prompt"] = jsondoc.Parse(quote(test[1]))
	row["n_gen"] = jsondoc.Parse(quote(test[2]))
	row["n_depth"] = jsondoc.Parse(quote(test[3]))
	delete(row, "test")
	delete(row, "t/s")

	t.rows = append(t.rows, row)
	t.isAdjacent = true
}

func (t *llamaText) rowOf(cells []string) scan.Members {
	row := scan.Members{}
	for i, cell := range cells {
		row[t.columns[i]] = jsondoc.Parse(quote(cell))
	}
	return row
}

// endTable emits the rows of the current table, if there is one. The build is "" if it is not known.
func (t *llamaText) endTable(build string) error {
	if t.columns != nil && len(t.rows) == 0 {
		t.in.BadLine(t.headerLine, "llama-bench's table has no results; did it fail?")
	}

	if len(t.rows) > 0 && !t.isCSV && build == "" {
		t.in.Sink.Note("no line with the build follows a table of llama-bench, so its last tests may be missing")
	}

	keys := lists.Distinct(slices.Concat(t.columns, []string{"build_commit", "n_prompt", "n_gen", "n_depth", "avg_ts"}))
	for _, row := range t.rows {
		if build != "" {
			row["build_commit"] = jsondoc.Parse(quote(build))
		}
		if err := readLlamaRow(t.in, objectOf(row, keys)); err != nil {
			return err
		}
	}

	t.columns = nil
	t.rows = nil
	return nil
}
