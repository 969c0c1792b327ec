package plain

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/secret"
	"bx/pkg/record"
)

// An outcomeStyle is the way in which a field says whether its run failed.
type outcomeStyle int

const (
	noOutcome outcomeStyle = iota
	// statusStyle holds a word, an exit code or an HTTP status.
	statusStyle
	// statusCodeStyle is statusStyle under a name that leaves open whether 0 is good.
	statusCodeStyle
	// resultStyle holds a word. A number in it is a measurement.
	resultStyle
	// exitStyle is 0 for success.
	exitStyle
	// returnStyle is exitStyle, unless its numbers show it to hold results.
	returnStyle
	// signalStyle holds the name of the signal that ended the run.
	signalStyle
	// httpStyle holds an HTTP status, or 0 if no answer came.
	httpStyle
	// successStyle is true or 1 for success, and failureStyle for failure. Other numbers are counts or rates.
	successStyle
	failureStyle
	// messageStyle is failureStyle, in which any other text is an error's message.
	messageStyle
	// listStyle holds a list of errors. A number in it is a count.
	listStyle
	// successWordStyle and failureWordStyle count only as truth values, since "timeout" is mostly a setting.
	successWordStyle
	failureWordStyle
)

// subject is what may stand before an outcome's name, as in "job_status" and "is_ok".
const subject = `(?:(?:run|job|test|task|bench|benchmark|request|response|final|process|is|has|was|did)_)?`

var outcomeNames = []struct {
	pattern parse.Pattern
	style   outcomeStyle
}{
	{pattern: wholeName(`http_(?:status|code|status_code)|response_?code`), style: httpStyle},
	{pattern: wholeName(`(?:(?:request|response)_)?status_?code`), style: statusCodeStyle},
	{pattern: wholeName(subject + `status(?:_?code)?`), style: statusStyle},
	{pattern: wholeName(`ret|ret_?val`), style: returnStyle},
	{pattern: wholeName(`(?:exit|term|kill)_?sig(?:nal)?`), style: exitStyle},
	{pattern: wholeName(subject + `signal|killed_by`), style: signalStyle},
	{pattern: wholeName(subject + `(?:state|result|outcome|verdict|conclusion)`), style: resultStyle},
	{pattern: wholeName(subject + `(?:(?:exit|return|ret|error)_?code|exit(?:_?status)?|rc|errno)`), style: exitStyle},
	{pattern: wholeName(subject + `(?:success|successful|succeeded|ok|passed)`), style: successStyle},
	{
		pattern: wholeName(subject + `(?:fail|failed|errored|timed_?out|crashed|killed|aborted|oom)`),
		style:   failureStyle,
	},
	{
		pattern: wholeName(subject + `(?:err|error|failure|exception|traceback)(?:_(?:message|msg|reason|text))?`),
		style:   messageStyle,
	},
	{pattern: wholeName(`errors|failures|exceptions`), style: listStyle},
	{
		pattern: wholeName(subject + `(?:pass|valid|validated|correct|correctness|verified|completed?|finished)`),
		style:   successWordStyle,
	},
	{pattern: wholeName(subject + `(?:timeout|cancell?ed)`), style: failureWordStyle},
}

func outcomeStyleOf(name string) outcomeStyle {
	for _, ending := range endingsOf(name) {
		for _, known := range outcomeNames {
			if known.pattern().MatchString(ending) {
				return known.style
			}
		}
	}
	return noOutcome
}

// mayCount reports whether 0 and 1 may be counts in this style, as well as truth values.
func (s outcomeStyle) mayCount() bool {
	return s == successStyle || s == failureStyle || s == messageStyle
}

func (s outcomeStyle) isAboutFailure() bool {
	return s == failureStyle || s == messageStyle || s == listStyle || s == failureWordStyle
}

// isCode reports whether no number in this style is a measurement.
func (s outcomeStyle) isCode() bool {
	return s == statusStyle || s == statusCodeStyle || s == exitStyle || s == httpStyle
}

// IsOutcome reports whether a field of this name may say that its run failed.
func IsOutcome(name string) bool { return outcomeStyleOf(name) != noOutcome }

// IsFailure reports whether a text, such as "FAIL" or "timed out", would fail a run as its status.
func IsFailure(text string) bool {
	status := field{outcome: statusStyle}
	return status.judgeText(text) == failed
}

// A verdict is what one cell says of its run.
type verdict int

const (
	undecided verdict = iota
	succeeded
	// failed and all that follow it keep a run out of the averages.
	failed
	skipped
)

func failedIf(isBad bool) verdict {
	if isBad {
		return failed
	}
	return succeeded
}

// maxReasonLength keeps a stack trace out of a report's tables.
const maxReasonLength = 200

// addOutcome fails the run if the cell says so. It reports false for a cell that says neither good nor bad.
func (c *Converter) addOutcome(run *record.Run, f *field, cell *Cell, row []Cell) bool {
	v := c.verdictOf(f, cell, row)
	f.heldSuccess = f.heldSuccess || v == succeeded
	if v == undecided || v == succeeded || run.Failed() {
		return v != undecided
	}

	name := f.name
	if strings.EqualFold(name, "status") {
		name = "status"
	}

	fail(run, reasonOf(name, cell.Text))
	run.Skipped = v == skipped
	return true
}

// reasonOf words a failure that a field's text tells of.
func reasonOf(name, text string) string {
	// Credentials go first, since one that is cut short may not be recognised.
	text = phrase.OneLine(secret.Scrub(text))
	return "its " + name + " is " + phrase.Shorten(text, maxReasonLength)
}

// fail marks a run as failed, unless it has a reason already.
func fail(run *record.Run, reason string) {
	if !run.Failed() {
		run.Status = record.StatusFailed
		run.Reason = reason
	}
}

// mustTellSuccess reports whether other runs say in this field that they succeeded,
// so that one which leaves it blank did not get that far.
func (f *field) mustTellSuccess() bool {
	return f.heldSuccess && !f.heldMetric && (f.outcome == successStyle || f.outcome.isCode()) && !f.tellsFaultsOnly
}

// faultCodeName matches the codes that a run without a fault may well leave blank.
var faultCodeName = parse.NewPattern(`(?i)err|sig`)

// SaysFailed reports whether a field at the top level of an object, or one of its measurements, says that it failed.
func (c *Converter) SaysFailed(cells []Cell) bool {
	for i := range cells {
		f := c.fieldAt(i, cells[i].Key)
		isOutcome := f.outcome != noOutcome && !strings.Contains(f.name, ".") && !IsMissing(cells[i].Text)
		if f.holdsStandIn(&cells[i]) || (isOutcome && c.verdictOf(f, &cells[i], cells) >= failed) {
			return true
		}
	}
	return false
}

func (c *Converter) verdictOf(f *field, cell *Cell, row []Cell) verdict {
	number, isNumber := cell.Number, cell.IsNumber
	if !isNumber && cell.Text[0] <= '9' {
		number, isNumber = parse.Number(cell.Text)
	}

	switch {
	case !isNumber && f.outcome == listStyle && cell.Text[0] == '[':
		return c.verdictOfList(cell.Text, row)
	case !isNumber:
		return f.verdictOfText(cell.Text)
	case f.outcome.isCode():
		return c.verdictOfCode(f, number, row)
	case f.outcome == returnStyle:
		return f.verdictOfReturn(cell.Text, number)
	case !f.outcome.mayCount(), f.heldMetric, c.holdsCounts(row):
		return undecided
	case f.outcome == messageStyle && len(cell.Text) > 1:
		// An error of 0.0 is a measured one.
		return undecided
	case number == 0:
		return failedIf(f.outcome == successStyle)
	case number == 1:
		return failedIf(f.outcome != successStyle)
	}
	return undecided
}

func (c *Converter) verdictOfList(list string, row []Cell) verdict {
	if isSampleList(list) {
		return undecided
	}

	// Among many requests, the errors are counted and fail no run.
	return failedIf(countErrors(list) > 0 && !c.holdsCounts(row))
}

// maxKnownTexts bounds the memory of a field whose every value differs.
const maxKnownTexts = 64

// verdictOfText remembers its answers, as a field has few values and the patterns are slow.
func (f *field) verdictOfText(text string) verdict {
	v, known := f.verdicts[text]
	if known {
		return v
	}

	v = f.judgeText(text)
	if f.verdicts == nil {
		f.verdicts = map[string]verdict{}
	}
	if len(f.verdicts) < maxKnownTexts {
		f.verdicts[strings.Clone(text)] = v
	}
	return v
}

var (
	trueWords  = []string{"true", "yes", "y", "t"}
	falseWords = []string{"false", "no", "n", "f"}
	// emptyWords are the ways to write that there is no error.
	emptyWords = []string{"", "none", "nil", "undefined"}

	successText = wholeName(`ok|okay|success|successful|succeeded|pass|passed|done|complete|completed|finished|` +
		`completed_successfully|no_errors?|(?:http_)?20\d(?:_[a-z_]+)?`)
	// failureText looks at the first words only, since a long result may well speak of errors.
	failureText = parse.NewPattern(`^(?:[^_]+_){0,2}(?:fail(?:ed|ures?|s)?|err|\w*error(?:s|ed)?|exception|` +
		`timeout|timed_?out|time_out|crash(?:ed)?|killed|cancell?ed|abort(?:ed)?|oom|oomkilled|out_of_memory|` +
		`panic|fatal|segfault|sig(?:segv|kill|abrt|term|bus|ill|fpe)|segmentation|exceeded|refused|preempted|` +
		`interrupted|terminated|incomplete|unsuccessful|unavailable|not_ok|nok|ko|dnf)(?:_|$)|` +
		`^(?:http_)?[45]\d\d(?:_[a-z]|$)`)
	// denial matches "no errors" and "0 failed", which are no failures.
	denial = parse.NewPattern(`(?:^|_)(?:no|0|without)_[a-z]+`)
)

func (f *field) judgeText(text string) verdict {
	words := snakeCase(text)
	if f.outcome == signalStyle {
		return verdictOfSignal(words)
	}

	isTrue := slices.Contains(trueWords, words)
	if isTrue || slices.Contains(falseWords, words) {
		return f.verdictOfTruth(isTrue)
	}

	isAboutFailure := f.outcome.isAboutFailure()
	switch {
	case f.outcome == failureWordStyle:
		return undecided
	case successText().MatchString(words), text == "✓", text == "✅":
		return succeeded
	case text == "✗", text == "❌":
		return failed
	case isAboutFailure && slices.Contains(emptyWords, words):
		return succeeded
	case words == "skipped", words == "skip":
		return skipped
	case f.outcome == messageStyle, failureText().MatchString(denial().ReplaceAllString(words, "")):
		return failed
	}
	return undecided
}

func (f *field) verdictOfTruth(isTrue bool) verdict {
	switch {
	case f.outcome == exitStyle, f.outcome == returnStyle, strings.HasSuffix(strings.ToLower(f.name), "state"):
		// A state that is false is switched off.
		return undecided
	case f.outcome.isAboutFailure():
		return failedIf(isTrue)
	}
	return failedIf(!isTrue)
}
