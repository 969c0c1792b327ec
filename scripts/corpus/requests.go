package main

import (
	"bufio"
	"math/rand/v2"
	"strings"
)

// words make up the prompts and answers. The last two hold JSON escapes, as real text does.
var words = strings.Fields(`
	the of and a to in is that it was for on are as with they at be this have from or one had by word but not what
	all were when your can said there use each which she how their will other about many then them these some would
	make like into time look more write number people water first called long down come made part over sound take
	only little work know place year live back give most very after thing name good sentence think great where help
	through much before line right mean follow came want show also around form three small. end.\n \"well\"`)

var timingNames = []string{
	"targeted_start", "queued", "dequeued", "scheduled_at", "resolve_start", "request_start",
	"first_token_iteration", "last_token_iteration", "request_end", "resolve_end", "finalized",
}

func prose(random *rand.Rand, count int) string {
	var text strings.Builder
	for range count {
		text.WriteString(words[random.IntN(len(words))] + " ")
	}
	return text.String()
}

// writeRequests writes the elements of a list of requests, until they take up size bytes.
func writeRequests(w *bufio.Writer, size int, random *rand.Rand) {
	for written := 0; written < size; {
		if written > 0 {
			put(w, ", ")
		}
		written += writeRequest(w, random)
	}
}

// writeRequest writes one request shaped like GuideLLM's, with long texts among many short fields.
// It returns the length.
func writeRequest(w *bufio.Writer, random *rand.Rand) int {
	n := put(w, `{"type_": "generative_request_stats", "request_id": "%016x", `, random.Uint64())
	n += put(w, `"request_type": "text_completions", `)
	n += put(w, `"request_args": "{\"stream\": true, \"body\": {\"model\": \"demo\", `)
	n += put(w, `\"prompt\": \"%s\"}}", "output": "%s", `, prose(random, 520), prose(random, 130))

	n += put(w, `"info": {"status": "completed", "scheduler_process_id": %d, "timings": {`, random.IntN(10))
	for _, name := range timingNames {
		n += put(w, `%q: %.7f, `, name, 1.78e9+1e4*random.Float64())
	}
	n += put(w, `"token_iterations": 128}, "error": null}, `)

	n += put(w, `"input_metrics": {"text_tokens": 512, "image_tokens": null, "audio_tokens": null}, `)
	n += put(w, `"output_metrics": {"text_tokens": 128, "image_tokens": null}, `)
	n += put(w, `"request_latency": %v, "time_to_first_token_ms": %v, `, 3*random.Float64(), 200*random.Float64())
	n += put(w, `"inter_token_latency_ms": %v, "tokens_per_second": %v}`, 30*random.Float64(), 300*random.Float64())
	return n
}
