package secret

import (
	"strings"

	"bx/pkg/internal/base/parse"
)

// Scrub removes credentials from the URLs, headers, options and assignments in text.
// Scrubbing its result again changes nothing.
func Scrub(text string) string {
	if parse.HasNoWords(text) {
		return text
	}
	if spaced := strings.ReplaceAll(text, "\u00a0", " "); spaced != text {
		if clean := Scrub(spaced); clean != spaced {
			return clean
		}
	}

	if MayHoldKey(text) {
		text = keyShape().ReplaceAllString(text, redacted)
	}
	if !strings.ContainsAny(text, "=: \t,") {
		return text
	}

	// The clues spare nearly all text the regular expressions.
	lower := strings.ReplaceAll(strings.ToLower(text), "tokens", "")
	if strings.ContainsAny(text, "@?") {
		text = scrubAddresses(text)
	}
	if containsAny(lower, nameClues) {
		text = scrubHeaders(text)
		text = replaceValues(text, assignment, assignedValue)
		text = replaceValues(text, option, optionValue)
	}
	return scrubShortOptions(text, lower)
}

// nameClues are texts of which every credential's name holds one.
var nameClues = []string{
	"key", "token", "pass", "pw", "secret", "credential", "auth", "cookie", "bearer", "jwt", "_pat",
}

var (
	userInfo = parse.NewPattern(`(\b[a-zA-Z][a-zA-Z0-9+.-]*://)[^/\s]*@`)
	// userInfoWithSlash has a slash in its password. Digits alone before the slash are a port.
	userInfoWithSlash = parse.NewPattern(`(://)[\w.%-]*:\d*[^\d/\s"'][^\s"'@]*@`)
	// dataSource matches "user:password@tcp(host)" and "user:password@host:5432", which have no scheme.
	dataSource = parse.NewPattern(`((?:^|[\s"'=])[\w.-]+:)[^\s"'/][^\s"']*` +
		`(@(?:tcp\(|unix\(|/|localhost\b|[\w.-]+(?::\d{2,5}\b|/)|[\w-]+\.[a-z]|\d+(?:\.\d+){3}))`)
	// oracleLogin matches "user/password@database".
	oracleLogin = parse.NewPattern(`((?:sqlplus(?: -\w+)* |jdbc:oracle:\w+:)\w+/)[^\s@]+(@)`)
	query       = parse.NewPattern(`(?i)([?&](?:key|sig|signature|x-amz-[a-z-]+|x-goog-[a-z-]+)=)[^&\s"']+`)
)

func scrubAddresses(text string) string {
	text = userInfo().ReplaceAllString(text, "$1")
	text = userInfoWithSlash().ReplaceAllString(text, "$1")
	text = oracleLogin().ReplaceAllString(text, "${1}"+redacted+"$2")
	if !strings.Contains(text, "jdbc:oracle:") {
		text = dataSource().ReplaceAllString(text, "${1}"+redacted+"$2")
	}
	return query().ReplaceAllString(text, "${1}"+redacted)
}

var (
	// parameterHeader matches the schemes whose credentials are a list, with quotes of its own.
	parameterHeader = parse.NewPattern(`(?i)(\bauthorization:\s*)[\w-]+ +(?:[\w-]+=(?:\\?"[^"]*"|[^\s,"'=]+),? *)+`)
	// schemeHeader matches a scheme and its credential. A word that starts like an option or a URL is neither.
	schemeHeader = parse.NewPattern(`(?i)(\bauthorization:\s*)[\w-]+ +[^\s"'\\-][^\s"'\\]*`)
	cookieHeader = parse.NewPattern(`(?i)(\bcookie:\s*)[^\s"';\\]+(?:; *[^\s"';\\]+)*`)
	bearer       = parse.NewPattern(`(?i)(\bbearer\s+)[\w.~+/=][\w.~+/=-]*`)
)

func scrubHeaders(text string) string {
	const schemeAndCredential = "${1}" + redacted + " " + redacted

	text = parameterHeader().ReplaceAllString(text, schemeAndCredential)
	text = schemeHeader().ReplaceAllString(text, schemeAndCredential)
	text = cookieHeader().ReplaceAllString(text, "${1}"+redacted)
	return bearer().ReplaceAllString(text, "${1}"+redacted)
}

// optionGap is what parts an option from its value, in a command or in a JSON list of its words.
const optionGap = `(?:["'], ?|[ \t]+)`

// These patterns end where a value starts. Their groups are the name, and what follows it.
var (
	assignment = parse.NewPattern(`([\w.-]+)(\\?["']?[ \t]*[=:][ \t]*)`)
	option     = parse.NewPattern(`\B(--?[A-Za-z][\w.-]*)(` + optionGap + `)`)
	// switchName matches options such as --no-password, which take no value.
	switchName = parse.NewPattern(`^--?(?:no|use|ask|skip|enable|disable|with|without)[-_]`)
)

// A namedValue is a value in a text, with what leads up to it.
type namedValue struct {
	// before is all the text before the name, and gap is what stands between name and value.
	before, name, gap string
	value             string
}

// replaceValues gives replace the value after each match of the pattern, and puts its answer there.
func replaceValues(text string, pattern parse.Pattern, replace func(namedValue) string) string {
	var out strings.Builder
	copied := 0
	for _, match := range pattern().FindAllStringSubmatchIndex(text, -1) {
		if match[0] < copied {
			continue
		}

		start, end := valueAt(text, match[1])
		found := namedValue{
			before: text[:match[2]],
			name:   text[match[2]:match[3]],
			gap:    text[match[4]:match[5]],
			value:  text[start:end],
		}
		if found.value == "" || isStandIn(found.value) {
			continue
		}
		if clean := replace(found); clean != found.value {
			out.WriteString(text[copied:start] + clean)
			copied = end
		}
	}
	return out.String() + text[copied:]
}

// maxValueLength bounds the search for a value's end, which keeps the work linear.
const maxValueLength = 4096

// valueEnd finds the end of an unquoted value. A comma or the like ends it only before
// another assignment or a space, since a password may hold one.
var valueEnd = parse.NewPattern(`\\?["']|\s|[,;&/][\w.-]+=[^=]|[,;&}\]]+(?:[\s"']|$)`)

// valueAt returns the bounds of the value that starts at an offset, less its quotes.
func valueAt(text string, start int) (from, to int) {
	rest := text[start:min(len(text), start+maxValueLength)]
	for _, quote := range [...]string{`"`, `'`, `\"`} {
		inner, isQuoted := strings.CutPrefix(rest, quote)
		if isQuoted {
			value, _, _ := strings.Cut(inner, quote)
			return start + len(quote), start + len(quote) + len(value)
		}
	}

	if end := valueEnd().FindStringIndex(rest); end != nil {
		return start, start + withClosingBrace(rest, end[0])
	}
	return start, start + len(rest)
}

// withClosingBrace moves the end of a value past a brace that the value opened, as "{name}" does.
func withClosingBrace(text string, end int) int {
	opened := strings.LastIndexAny(text[:end], "{}")
	isOpen := opened >= 0 && opened < end-1 && text[opened] == '{'
	if isOpen && text[end] == '}' {
		return end + 1
	}
	return end
}

// assignedValue cleans the value of NAME=VALUE or NAME: VALUE.
func assignedValue(found namedValue) string {
	// A colon after a bare word, as in "auth: connection refused", is mostly prose or a path.
	isProse := strings.HasPrefix(found.gap, ":") && !strings.ContainsAny(found.name, "-_")
	if isProse && judge(found.name) != certain && found.name != "token" {
		return found.value
	}

	// The JVM's -D is no part of a property's name.
	return hide(strings.TrimPrefix(found.name, "-D"), found.value)
}

// optionValue cleans the value of --NAME VALUE.
func optionValue(found namedValue) string {
	if strings.HasPrefix(found.value, "-") || switchName().MatchString(found.name) {
		return found.value
	}
	return hide(found.name, found.value)
}

// hide replaces a value whose name suggests a credential. If it may be a setting, unlike values stay unlike.
func hide(name, value string) string {
	bare := strings.ToLower(strings.TrimLeft(name, "-"))
	switch {
	case !isNamedSecret(name, value), value == "{":
		return value
	case bare == "header" || bare == "headers":
		// The header's own name has been judged already.
		return value
	case judge(name) == certain, bare == "token", bare == "cookie":
		return redacted
	}
	return Withhold(value)
}
