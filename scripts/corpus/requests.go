package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"strings"
)

// words make up the prompts and answers.
var words = strings.Fields(`
	the of and a to in is that it was for on are as with they at be this have from or one had by word but not what
	all were when your can said there use each which she how their will other about many then them these some would
	make like into time look more write number people water first called long down come made part over sound take
	only little work know place year live back give most very after thing name good sentence think great where help
	through much before line right mean follow came want show also around form three small. end.`)

// prose returns count words, in lines of about thirty.
func prose(random *rand.Rand, count int, lineEnd string) string {
	const wordsPerLine = 30

	var text strings.Builder
	for range count {
		text.WriteString(words[random.IntN(len(words))])
		if random.IntN(wordsPerLine) == 0 {
			text.WriteString(lineEnd)
		} else {
			text.WriteString(" ")
		}
	}
	return text.String()
}

func uuid(random *rand.Rand) string {
	hex := fmt.Sprintf("%016x%016x", random.Uint64(), random.Uint64())
	return strings.Join([]string{hex[:8], hex[8:12], hex[12:16], hex[16:20], hex[20:]}, "-")
}

// writeRequests writes the elements of a list of requests, until they take up size bytes.
func writeRequests(w *bufio.Writer, size int, model string, random *rand.Rand) {
	for written := 0; written < size; {
		if written > 0 {
			put(w, ", ")
		}
		written += writeRequest(w, model, random)
	}
}

// usage is what a request's input and output each amount to.
var usage = `{"text_tokens": 3072, "text_words": 2900, ` + members("null", `text_characters image_tokens image_count
	image_pixels image_bytes video_tokens video_frames video_seconds video_bytes audio_tokens audio_samples
	audio_seconds audio_bytes total_tokens`) + "}"

// writeRequest writes one request shaped like GuideLLM's, with a long prompt among many short fields.
// It returns the length.
func writeRequest(w *bufio.Writer, model string, random *rand.Rand) int {
	n := put(w, `{"type_": "generative_request_stats", "request_id": %q, `, uuid(random))
	n += put(w, `"request_type": "text_completions", "response_id": "cmpl-%s", `, uuid(random))

	// The arguments are Python within a string, so the ends of the prompt's lines are escaped twice.
	prompt := prose(random, 2600+random.IntN(1000), `\\n`)
	n += put(w, `"request_args": "{'stream': True, 'body': {'model': '%s', 'prompt': '%s'}}", `, model, prompt)
	n += put(w, `"output": "%s", `, prose(random, 48, `\n`))

	moment := fmt.Sprintf("%.7f", 1.78e9+1e4*random.Float64())
	timings := members(moment, `targeted_start queued dequeued scheduled_at resolve_start request_start
		first_request_iteration first_token_iteration last_token_iteration last_request_iteration request_end
		resolve_end finalized`)
	n += put(w, `"info": {"request_id": %q, "status": "completed", `, uuid(random))
	n += put(w, `"scheduler_process_id": %d, "timings": {%s}, "error": null}, `, random.IntN(10), timings)

	n += put(w, `%s, `, members(usage, "input_metrics output_metrics"))
	n += put(w, `%s, `, members(moment, "request_start_time request_end_time"))
	n += put(w, `%s, `, members("3072", "prompt_tokens input_tokens output_tokens total_tokens"))
	n += put(w, `%s}`, members(fmt.Sprint(300*random.Float64()), `request_latency time_to_first_token_ms
		time_per_output_token_ms inter_token_latency_ms tokens_per_second output_tokens_per_second`))
	return n
}
