package dataset

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// maxLeading is the most metrics that lead a report or a picture.
const maxLeading = 3

// An LLM server is judged by three things. Each list holds the metrics that can
// stand for one of them, the most usual first. Readers give them these names,
// and a team's own files mostly use the same words, as in "mean_ttft_ms".
var (
	throughputMetrics = []string{"output_throughput", "total_throughput", "request_throughput", "throughput"}
	firstTokenMetrics = []string{"ttft_mean", "ttft_median", "ttft"}
	perTokenMetrics   = []string{"tpot_mean", "itl_mean", "tpot_median", "itl_median", "tpot", "itl"}
)

// statisticInName matches the part of a name that says which statistic of a quantity it is.
var statisticInName = regexp.MustCompile(`_(mean|median|min|max|std|p\d+)$|^(avg|mean|median|min|max)_`)

// Leading returns the few metrics by which people judge the stats, the most
// important first. For an LLM server they are throughput, the time to the first
// token and the time per token. It returns at least one if there is any stat.
func Leading(all []*record.Stat) []string {
	counts := map[string]int{}
	for _, stat := range all {
		if stat.Mean != nil {
			counts[stat.Metric]++
		}
	}

	metrics := Metrics(all)
	firstToken := commonest(matching(firstTokenMetrics, metrics), counts)
	perToken := commonest(matching(perTokenMetrics, metrics), counts)
	if firstToken == "" && perToken == "" {
		return firstQuantities(all, counts)
	}

	leading := []string{commonest(matching(throughputMetrics, metrics), counts), firstToken, perToken}
	return lists.Filter(leading, func(metric string) bool { return metric != "" })
}

// LeadingFirst returns the names of all the stats' metrics: the [Leading] ones, and then the rest as first seen.
func LeadingFirst(all []*record.Stat) []string {
	return lists.Distinct(slices.Concat(Leading(all), Metrics(all)))
}

// matching returns the metrics that have all the words of one of the names.
// They are in the order of the names, and the plainest is first for each.
func matching(names, metrics []string) []string {
	var found []string
	for _, name := range names {
		same := lists.Filter(metrics, func(metric string) bool { return hasWords(metric, name) })
		slices.SortStableFunc(same, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
		found = append(found, same...)
	}
	return found
}

func hasWords(metric, name string) bool {
	words := strings.FieldsFunc(strings.ToLower(metric), func(r rune) bool { return !unicode.IsLetter(r) })
	for word := range strings.SplitSeq(name, "_") {
		if !slices.Contains(words, word) {
			return false
		}
	}
	return true
}

// commonest returns the first of the metrics that the most configurations have, or "" if there is none.
func commonest(metrics []string, counts map[string]int) string {
	if len(metrics) == 0 {
		return ""
	}
	return slices.MaxFunc(metrics, func(a, b string) int { return cmp.Compare(counts[a], counts[b]) })
}

// firstQuantities relies on producers to write their main result first. It takes one
// statistic of each quantity, so that a mean does not lead together with its own percentiles.
func firstQuantities(all []*record.Stat, counts map[string]int) []string {
	candidates := lists.Filter(all, func(stat *record.Stat) bool { return stat.Better != "" && !stat.Ungraded })
	if len(candidates) == 0 {
		candidates = all
	}

	// A metric that few configurations have cannot compare them.
	metrics := Metrics(candidates)
	most := counts[commonest(metrics, counts)]
	metrics = lists.Filter(metrics, func(metric string) bool { return 2*counts[metric] >= most })

	quantities := lists.Partition(metrics, func(metric string) string {
		return statisticInName.ReplaceAllString(metric, "")
	})
	first := lists.Map(quantities, func(same []string) string { return same[0] })
	return first[:min(len(first), maxLeading)]
}
