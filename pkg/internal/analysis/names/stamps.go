package names

import (
	"slices"
	"strings"
	"unicode"

	"bx/pkg/internal/base/parse"
)

// stampMark stands in a name for a date, a time or an id. No file name can hold it.
const stampMark = "\x00"

const (
	year      = `(?:19|20)\d\d`
	month     = `(?:0[1-9]|1[0-2])`
	day       = `(?:0[1-9]|[12]\d|3[01])`
	hour      = `(?:[01]\d|2[0-3])`
	minute    = `[0-5]\d`
	zone      = `(?:z|utc|\+\d\d:?\d\d)?`
	timeOfDay = hour + `[-_:.h]?` + minute + `(?:[-_:.m]?` + minute + `s?(?:\.\d+)?)?` + zone

	// "dec" is left out where it could as well be short for "decoders".
	monthName   = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov)`
	anyMonth    = `(?:` + monthName + `|dec)`
	numericDate = year + `[-_.]?` + month + `[-_.]?` + day + `|\d\d?[-_.]\d\d?[-_.]` + year + `|` + year + `-` + month
	spelledDate = `(?:` + year + `|\d\d?)[-_ ]?` + anyMonth + `(?:[-_ ]?(?:` + year + `|\d\d?))?` +
		`|` + anyMonth + `[-_ ]?(?:\d\d?[-_ ,]+)?` + year +
		`|` + monthName + `[-_ ]?\d\d?|dec[-_ ]?0\d`
	uuid = `[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`
)

var (
	// A date may be joined to a word, as in "run20260301".
	joinedStamp = parse.NewPattern(`(?i)(?:^|\D)((` + numericDate + `)([t_ -]{0,2}` + timeOfDay + `)?)(?:\D|$)`)

	// The other stamps stand between separators.
	separateStamp = parse.NewPattern(`(?i)(?:^|[^\pL\d])(` +
		uuid + `|(?:ip-)?\d{1,3}(?:\.\d{1,3}){3}|ip(?:-\d{1,3}){4}` +
		`|(?:` + spelledDate + `)(?:[t_ -]` + timeOfDay + `)?` +
		`|` + hour + `[-:.]` + minute + `[-:.]` + minute + `|\d\d?[:h]` + minute + `|\d\d?[ap]m` +
		`|` + year + `-?w\d\d|` + month + `-` + day + `|\(\d+\)` +
		`)(?:[^\pL\d]|$)`)

	// These follow a date as sizes far more often than as times of day.
	sizeAfterDate = parse.NewPattern(`^[_-](?:1024|1536|2048)$`)

	extensions = parse.NewPattern(
		`(?i)(?:\.(?:jsonl?|ndjson|[ct]sv|txt|log|out|stdout|ya?ml|xml|jtl|dat|js|gz|zstd?|tgz|tar|zip)(?:\.\d+)?)+$`)

	// dateFolders is a date that is spread over folders.
	dateFolders = parse.NewPattern(`(^|/)(` + year + `)/(` + month + `)(?:/(` + day + `))?\b`)

	// wandbFolder is the folder of a Weights & Biases run. The id that ends it may look like any word or setting.
	wandbFolder = parse.NewPattern(`(run-\d{8}_\d{6})-[a-z\d]{8}/files/`)

	// temporaryName is a name that mktemp or Python's tempfile made up, unless it is a usual word.
	temporaryName = parse.NewPattern(`^tmp(?:\.[A-Za-z\d]{10}|[a-z\d][a-z\d_]{7})$`)
	temporaryWord = parse.NewPattern(`^tmp(?:fs|dir|file|\.[a-z]+\d*$)`)

	// podSuffix is what Kubernetes adds to the name of a pod.
	podSuffix = parse.NewPattern(`^[bcdfghj-np-tv-xz24-9]{5}$`)
)

// splitPath returns the names in a path. A "!" leads into an archive, which is a folder like any other.
func splitPath(path string) []string {
	if strings.HasPrefix(path, "20") || strings.Contains(path, "/20") {
		path = dateFolders().ReplaceAllString(path, "$1$2-$3-$4")
	}
	if strings.Contains(path, "/files/") {
		path = wandbFolder().ReplaceAllString(path, "$1/files/")
	}
	return strings.FieldsFunc(path, func(c rune) bool { return c == '/' || c == '!' })
}

// markStamps drops a name's extensions, and replaces each date, time, UUID and address in it with stampMark.
func markStamps(name string) string {
	name = extensions().ReplaceAllString(name, "")
	if strings.HasPrefix(name, "tmp") && temporaryName().MatchString(name) && !temporaryWord().MatchString(name) {
		return stampMark
	}
	if !strings.ContainsAny(name, "0123456789") {
		return name
	}

	for {
		start, end, found := findStamp(name)
		if !found {
			return name
		}
		name = name[:start] + stampMark + name[end:]
	}
}

func findStamp(name string) (start, end int, found bool) {
	// The patterns are slow, and most names can be seen at once to hold no stamp.
	var joined, separate []int
	if hasYear(name) {
		joined = joinedStamp().FindStringSubmatchIndex(name)
	}
	if mayHoldSeparateStamp(name) {
		separate = separateStamp().FindStringSubmatchIndex(name)
	}
	if separate != nil && (joined == nil || separate[2] < joined[2]) {
		return separate[2], separate[3], true
	}
	if joined == nil {
		return 0, 0, false
	}

	start, end = joined[2], joined[3]
	dateEnd := joined[5]
	if sizeAfterDate().MatchString(name[dateEnd:end]) {
		end = dateEnd
	}
	return start, end, true
}

// hasYear reports whether "19" or "20" starts a number in the name.
func hasYear(name string) bool {
	for i := range len(name) {
		startsNumber := i == 0 || !unicode.IsDigit(rune(name[i-1]))
		if startsNumber && (strings.HasPrefix(name[i:], "20") || strings.HasPrefix(name[i:], "19")) {
			return true
		}
	}
	return false
}

var monthNames = strings.Fields(`jan feb mar apr may jun jul aug sep oct nov dec`)

// mayHoldSeparateStamp reports whether the name has something that every match of separateStamp has: a month's
// name, a digit before one of a few signs, or the dashes of a UUID.
func mayHoldSeparateStamp(name string) bool {
	name = strings.ToLower(name)
	for i := 1; i < len(name); i++ {
		if unicode.IsDigit(rune(name[i-1])) && strings.IndexByte("-:.)hapw", name[i]) >= 0 {
			return true
		}
	}
	hasMonth := slices.ContainsFunc(monthNames, func(month string) bool { return strings.Contains(name, month) })
	return hasMonth || strings.Count(name, "-") >= uuidDashes
}

const uuidDashes = 4

var (
	hash    = parse.NewPattern(`(?i)^g?[0-9a-f]{7,}$`)
	ordinal = parse.NewPattern(`(?i)^\d+(?:st|nd|rd|th)$`)
)

// A random id is this long at least, and changes between letters and digits this often.
const (
	minIDLength  = 8
	minIDChanges = 4
)

// isID reports whether a piece of a name is a hash, or an id that a program made up.
func isID(piece string) bool {
	if strings.ContainsAny(piece, ".-_") {
		return false
	}

	changes := 0
	for i := 1; i < len(piece); i++ {
		if unicode.IsDigit(rune(piece[i])) != unicode.IsDigit(rune(piece[i-1])) {
			changes++
		}
	}
	isRandom := len(piece) >= minIDLength && changes >= minIDChanges
	return isRandom || (changes > 0 && hash().MatchString(piece))
}
