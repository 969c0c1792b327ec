package plain

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"bx/pkg/internal/base/memo"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/base/unit"
)

// A kind says what becomes of a field's values.
type kind int

const (
	// byType makes text a setting and a number a metric.
	byType kind = iota
	// setting goes into the config, even if it is a number.
	setting
	// perRun differs between true repeats, as a seed does, and goes into the meta.
	perRun
	// timestamp says when the run was made.
	timestamp
	// timestampOrMetric is a name such as "time", which its value must decide.
	timestampOrMetric
	// withheld is named like a credential, and gets a stand-in if its value may be one.
	withheld
)

// A field is what is known of one key of the records.
type field struct {
	// key is the key as it is written. name is what the run calls it, without a unit in brackets.
	key  string
	name string
	unit string
	kind kind
	// isMeasured says that a number in the field would be a metric.
	isMeasured bool
	need       need
	// minStamp is the number from which a value may be a time stamp.
	minStamp   float64
	likelihood likelihood

	part part
	// nestedRole is the field's role in the meta of an object that has a part for results.
	nestedRole string

	outcome  outcomeStyle
	verdicts map[string]verdict
	counter  counter
	share    *share
	duration durationKind
	topic    topic
	// namesHTTP is set for a name such as "url", and tellsFaultsOnly for one such as "error_code".
	namesHTTP       bool
	tellsFaultsOnly bool

	// label is set while the field's numbers may be labels, and holdsLabels once they are taken as such.
	label       *labelRule
	holdsLabels bool

	// namesUnit says that the field's values are the units of other fields.
	namesUnit bool
	lastUnit  unitChoice

	places *places
	// heldMetric remembers that the key has given a metric, so that a quoted number under it is one too.
	heldMetric bool
	// These remember what a field with an outcome has said of other runs.
	heldSuccess  bool
	heldHTTP     bool
	heldExitCode bool
}

var (
	// perRunName matches names such as "run", "trial_no", "uuid" and "random_seed".
	perRunName = parse.NewPattern(`(?i)^(?:` +
		`(?:run|trial|iter|iteration|rep|repeat|repetition|replicate|attempt|sample|job|test[_ .-]?run)` +
		`(?:[_ .-]?(?:id|idx|index|no|nr|num|number|#))?` +
		`|id|uuid|pid|index|(?:\w+[_ .-])?seed|(?:random|rng)_state|#)$`)
	// timestampName matches names such as "date", "start_timestamp" and "created_at".
	timestampName = parse.NewPattern(`(?i)^(?:(?:\w+[_ .-])?(?:time_?stamp|datetime|date)|@timestamp|ts|\w+_at)$`)
	// timeName matches names such as "time" and "end", which may hold a moment or a duration.
	timeName = parse.NewPattern(`(?i)^(?:t|time|epoch|(?:start|end|begin|finish)(?:ed)?(?:[_ ]?time)?)$`)
	// nestedPerRunName matches names such as "meta.run_id". The "id" of a nested object is that object's.
	nestedPerRunName = parse.NewPattern(
		`(?i)\.(?:(?:run|trial|job)[_-]?(?:id|index|number)|trial|repeat|uuid|seed)$`)
	// stampWithUnitName, momentAtName and momentName match names in snake case, such as "timestamp_ms",
	// "started_at" and "launch_time". The last may be a duration, which its value must decide.
	stampWithUnitName = parse.NewPattern(`(?:^|_)time_?stamp(?:_(?:s|sec|ms|us|ns|utc|unix))?$`)
	momentAtName      = parse.NewPattern(`ed_at$`)
	momentName        = parse.NewPattern(`(?:^|_)(?:` +
		`(?:start(?:ed)?|end(?:ed)?|begin|finish(?:ed)?|` +
		`created|updated|modified|unix|epoch|now|when|ts|mtime)(?:_?time)?|` +
		`(?:launch|submit|submission|arrival|send|sent|receive|received|stop|completion|creation|current|event|` +
		`enqueue|scheduled|first_token|last_token)_?time)(?:_(?:utc|unix|epoch))?$|^t_?(?:[01]|start|end)$`)
	// versionName matches names such as "go_version", whose values are settings though they look like numbers.
	versionName = parse.NewPattern(`(?i)(?:^|[^a-z])(?:version|ver|release|commit|sha|revision|tag|host|hostname)$`)
)

// newField returns a field that has held no value yet. settings are the names that the user declared to be config.
func newField(key string, settings []string) *field {
	f := *undeclaredField(key)
	if slices.ContainsFunc(settings, f.isCalled) {
		f = *declaredField(key)
	}

	// A share learns from its values, which those of another file must not sway.
	if f.share != nil {
		f.share = new(*f.share)
	}
	return &f
}

// Reading a name takes longer than reading a small file, and the files of a folder have the same names.
var (
	undeclaredField = memo.ByName(func(key string) *field { return readName(key, false) })
	declaredField   = memo.ByName(func(key string) *field { return readName(key, true) })
)

// readName returns all that a key's name tells of its field.
func readName(key string, isDeclared bool) *field {
	// One name may be spelt with composed or separate accents, and with full-width letters.
	heading := width.Fold.String(norm.NFC.String(key))

	f := &field{key: key}
	f.name, f.unit = SplitUnit(strings.TrimSpace(heading))
	f.part = partOf(f.name)
	f.nestedRole = f.roleBesideResults()
	f.likelihood = f.likelihoodByName()
	f.namesUnit = unitFieldName().MatchString(f.name)
	f.namesHTTP = httpName().MatchString(f.name)
	f.tellsFaultsOnly = faultCodeName().MatchString(f.name)
	f.topic = topicOf(f.name)

	if !isDeclared && f.unit == "" && f.part != settingPart && f.part != circumstancePart {
		f.outcome = outcomeStyleOf(f.name)
		f.counter = counterOf(f.name)
	}

	f.kind = setting
	if !isDeclared {
		f.kind = f.kindByName()
	}
	keepsNumbers := f.kind == withheld && !secret.Is(f.name, somePIN)
	f.isMeasured = f.kind == byType || f.kind == timestampOrMetric || keepsNumbers
	f.need = f.needByName()
	f.minStamp = f.lowestStamp()
	f.label = labelRuleOf(f)
	f.share = f.shareByName()
	f.duration = f.durationByName()
	return f
}

// somePIN is a number that could be a password, with which to ask whether a name's numbers are withheld.
const somePIN = "1234"

func (f *field) kindByName() kind {
	words := snakeCase(f.name)
	switch {
	case f.part != resultPart && secret.IsName(f.name):
		return withheld
	case stampWithUnitName().MatchString(words):
		return timestamp
	case f.unit != "":
		return byType
	case perRunName().MatchString(f.name), nestedPerRunName().MatchString(f.name):
		return perRun
	case timestampName().MatchString(f.name), momentAtName().MatchString(words):
		return timestamp
	case timeName().MatchString(f.name), momentName().MatchString(words) && !strings.Contains(words, "_to_"):
		return timestampOrMetric
	case f.outcome.isCode(), f.part != resultPart && versionName().MatchString(f.name):
		return setting
	}
	return byType
}

// Seconds since the Unix epoch are read as time stamps from 2001 to 2099.
const (
	minEpoch = 1e9
	maxEpoch = 4.1e9
)

func (f *field) lowestStamp() float64 {
	if f.kind == timestampOrMetric {
		return minEpoch
	}
	if inUnit, isTime := unit.Convert(minEpoch, "s", f.unit); isTime {
		return inUnit
	}
	return math.Inf(1)
}

// isStampInUnit finds a time stamp under a name such as "start_ms". As a duration it would be over thirty years.
func (f *field) isStampInUnit(x float64) bool {
	return x >= f.minStamp && x < f.minStamp*(maxEpoch/minEpoch)
}

func (f *field) isCalled(name string) bool { return name == f.key || strings.EqualFold(name, f.name) }

// measures reports whether a number in this field would be a metric.
func (f *field) measures() bool { return f.isMeasured && !f.holdsLabels }

// tellsOfRequests reports whether the field holds a count or a share of the run's requests.
func (f *field) tellsOfRequests() bool { return f.counter != noCounter || f.share != nil }

// IsPerRun reports whether a field of this name is expected to differ in every run.
func IsPerRun(name string) bool {
	isStamp := timestampName().MatchString(name) || stampWithUnitName().MatchString(strings.ToLower(name))
	return isStamp || perRunName().MatchString(name)
}
