package nixl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/source"
)

// An eventKind is the kind of thing that a log says.
type eventKind int

const (
	// measured is a sound measurement.
	measured eventKind = iota
	// badSample is a measurement that is cut short, is not finite, or has no rank.
	badSample
	phaseStarted
	phaseEnded
	// selfKilled is a rank's notice that it is about to kill itself.
	selfKilled
	// removed is a rank's notice that the plan has no more use for it.
	removed
	// ranksLost is a rank's notice that others have stopped answering.
	ranksLost
	// fatalLine is a line that holds one of the [fatalTexts].
	fatalLine
	// unreadResult is the first of a log's results of a kind that is not read.
	unreadResult
)

// An event is one thing that a log says.
type event struct {
	kind eventKind
	line int
	// rank is who says it, and phase is the phase that this rank was in.
	rank, phase int
	// sample is set for measured and badSample.
	sample sample
	// lost is set for ranksLost.
	lost []int
	// message is set for fatalLine, badSample and unreadResult.
	message string
}

// Each message of a worker starts with one of these, followed by its rank:
//
//	[rank 3] Dispatch + combine bandwidth: 43.21 GB/s, avg_t=500.00 us
//	global_rank=3, local_rank=1 -> start phase 0
const (
	rankTag     = "[rank "
	progressTag = "global_rank="
)

const (
	startClue   = "-> start phase"
	removalClue = "this rank is being removed"
)

var (
	sampleTexts = []string{"Dispatch + combine bandwidth:", "Dispatch bandwidth:", "Dispatch send/recv time:"}
	// sampleClues are the starts of the measurements.
	sampleClues = source.NewNeedles(sampleTexts...)
	// logClues turn most other files away in one search.
	logClues         = source.NewNeedles(append([]string{startClue, tuningClue, version2Clue}, sampleTexts...)...)
	startLinePattern = parse.NewPattern(progressTag + `\d+, local_rank=\d+ ` + startClue)
)

// eventClues find every line that may give an event. Most of a log is other output, and is passed over.
var eventClues = newEventClues()

func newEventClues() *source.Needles {
	clues := []string{
		"Dispatch", startClue, "-> end phase", "rank failures:", "Killing rank", removalClue, tuningClue, version2Clue,
	}
	for _, fatal := range fatalTexts {
		if fatal.text != killedText {
			clues = append(clues, fatal.text)
		}
	}
	return source.NewNeedles(clues...)
}

// IsLog reports whether text holds results, or the start of a phase.
func IsLog(text []byte) bool {
	text = source.PlainSpaces(text)
	if !logClues.In(text) {
		return false
	}

	hasSample := sampleClues.In(text) && bytes.Contains(text, []byte("[rank"))
	return hasSample || startLinePattern().Match(text) || unreadClues.In(text)
}

// readEvents calls visit for each event in a log. It calls caughtUp, which may
// be nil, whenever it has read all that has arrived.
func readEvents(r io.Reader, limits source.Limits, visit func(event), caughtUp func()) error {
	reader := &logReader{phaseOf: map[int]int{}, visit: visit}
	return source.Blocks(r, limits, func(block []byte, first int) error {
		options := source.LineOptions{Holding: eventClues, CaughtUp: caughtUp}

		// This word is too short for a needle, so the rare block that has it is read whole.
		if bytes.Contains(block, []byte(killedText)) {
			options.Holding = nil
		}
		return source.ReadLines(bytes.NewReader(block), limits, options, func(line source.Line) error {
			line.Number += first - 1
			reader.readLine(line)
			return nil
		})
	})
}

// A logReader turns the lines of one log into events.
type logReader struct {
	// phaseOf holds each rank's phase, since one rank may start the next before another ends the last.
	phaseOf map[int]int
	visit   func(event)
	// line is the number of the line being read.
	line int
	// unread holds the kinds of result that have been passed over.
	unread []string
}

// markdown removes the marks that a log picks up when it is pasted into an issue.
var markdown = strings.NewReplacer("**", "", "`", "")

func (l *logReader) readLine(line source.Line) {
	l.line = line.Number
	text := line.Text

	if meaning, ok := fatalMeaning(text); ok {
		l.visit(event{kind: fatalLine, line: l.line, message: meaning + ": " + excerpt(text)})
	}

	if kind := unreadResults(text); kind != "" && !slices.Contains(l.unread, kind) {
		l.unread = append(l.unread, kind)
		l.visit(event{kind: unreadResult, line: l.line, message: kind})
	}

	if strings.ContainsAny(text, "*`") {
		text = markdown.Replace(text)
	}

	// Workers share a stream, so one line may hold several messages.
	for text != "" {
		end := messageEnd(text)
		l.readMessage(text[:end])
		text = text[end:]
	}
}

// messageEnd returns where the next message starts in text that is not empty, or else its length.
func messageEnd(text string) int {
	end := len(text)
	for _, tag := range [...]string{rankTag, progressTag} {
		// The search starts past this message's own tag. It stops at the nearest end so far,
		// so that a long line is not searched again for each of its messages.
		limit := min(len(text), end+len(tag))
		if i := strings.Index(text[1:limit], tag); i >= 0 {
			end = min(end, i+1)
		}
	}
	return end
}

func (l *logReader) readMessage(text string) {
	if rank, rest, ok := cutRankTag(text); ok {
		l.readRankMessage(rank, rest, text)
		return
	}

	if rank, news, ok := cutProgressTag(text); ok {
		l.readProgress(rank, news)
	}
	if isUntaggedSample(text) {
		l.visit(event{kind: badSample, line: l.line, message: "a measurement has no rank: " + excerpt(text)})
	}
}

// cutRankTag splits "[rank 3] rest".
func cutRankTag(text string) (rank int, rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, rankTag)
	if !ok {
		return 0, "", false
	}
	rank, rest, ok = cutInt(strings.TrimLeft(rest, " "))
	if !ok {
		return 0, "", false
	}
	rest, ok = strings.CutPrefix(rest, "]")
	return rank, rest, ok
}

// cutProgressTag splits "global_rank=3, local_rank=1 -> news".
func cutProgressTag(text string) (rank int, news string, ok bool) {
	rest, ok := strings.CutPrefix(text, progressTag)
	if !ok {
		return 0, "", false
	}
	rank, rest, ok = cutInt(rest)
	_, news, _ = strings.Cut(rest, "-> ")
	return rank, news, ok
}

// cutInt splits text after its leading digits.
func cutInt(text string) (n int, rest string, ok bool) {
	rest = strings.TrimLeft(text, "0123456789")
	n, err := strconv.Atoi(text[:len(text)-len(rest)])
	return n, rest, err == nil
}

// isUntaggedSample reports whether a message without a rank is a measurement that has lost it.
func isUntaggedSample(text string) bool {
	if !sampleClues.In([]byte(text)) {
		return false
	}

	// An average over the ranks has the same words, and so has the source code in a traceback.
	isAverage := strings.Contains(text, "Average ")
	isCode := strings.Contains(text, "print(") || strings.Contains(text, "{")
	return !isAverage && !isCode
}

// readRankMessage reads rest, which follows the rank's tag. It quotes the whole message if that is faulty.
func (l *logReader) readRankMessage(rank int, rest, whole string) {
	if strings.HasPrefix(rest, " Killing rank") {
		l.visit(l.newEvent(selfKilled, rank))
		return
	}

	parsed, err := parseSample(rest)
	if errors.Is(err, errNotSample) {
		return
	}

	e := l.newEvent(measured, rank)
	e.sample = parsed
	e.sample.rank = rank
	e.sample.phase = e.phase
	if err != nil {
		e.kind = badSample
		e.message = fmt.Sprintf("%v: %s", err, excerpt(whole))
	}
	if errors.Is(err, errIncomplete) {
		// Any of its numbers may have been cut short.
		e.sample.metrics = nil
	}
	l.visit(e)
}

// readProgress reads what a rank says of its way through the plan.
func (l *logReader) readProgress(rank int, news string) {
	if phase, ok := numberAfter("start phase ", news); ok {
		l.phaseOf[rank] = phase
		l.visit(l.newEvent(phaseStarted, rank))
		return
	}

	if phase, ok := numberAfter("end phase ", news); ok {
		l.visit(event{kind: phaseEnded, line: l.line, rank: rank, phase: phase})
		return
	}

	if strings.HasPrefix(news, removalClue) {
		l.visit(l.newEvent(removed, rank))
		return
	}

	if _, rest, ok := strings.Cut(news, "rank failures: {"); ok {
		list, _, _ := strings.Cut(rest, "}")
		e := l.newEvent(ranksLost, rank)
		e.lost = parseRanks(list)
		l.visit(e)
	}
}

// numberAfter returns the number that follows the prefix of text.
func numberAfter(prefix, text string) (int, bool) {
	rest, ok := strings.CutPrefix(text, prefix)
	if !ok {
		return 0, false
	}
	n, _, ok := cutInt(rest)
	return n, ok
}

// parseRanks reads a list such as "2, 5".
func parseRanks(list string) []int {
	var ranks []int
	for item := range strings.SplitSeq(list, ",") {
		if rank, _, ok := cutInt(strings.TrimSpace(item)); ok {
			ranks = append(ranks, rank)
		}
	}
	return ranks
}

// newEvent returns an event on the current line, in the phase that the rank is in.
func (l *logReader) newEvent(kind eventKind, rank int) event {
	phase, ok := l.phaseOf[rank]
	if !ok {
		phase = noPhase
	}
	return event{kind: kind, line: l.line, rank: rank, phase: phase}
}

// maxExcerpt is the number of characters of a line that a message quotes.
const maxExcerpt = 200

// excerpt makes a line fit to be quoted in a message.
func excerpt(text string) string {
	short := phrase.Shorten(strings.TrimSpace(text), maxExcerpt)
	return secret.Scrub(short)
}
