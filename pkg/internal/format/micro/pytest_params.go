package micro

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// objectAddress matches the address in an object's repr, which differs in every process.
var objectAddress = parse.NewPattern(` (?:at 0x[[:xdigit:]]+|id='\d+')`)

// A pytestTest is one element of "benchmarks".
type pytestTest struct {
	jsondoc.Node
	config record.Fields
	name   filledName
	// hasAllParams says that the config lacks none of the test's parameters.
	hasAllParams bool
}

func newPytestTest(node jsondoc.Node) pytestTest {
	name := node.First("fullname", "name").Text()
	test := pytestTest{Node: node, config: named(name), name: splitPytestName(name), hasAllParams: true}

	for key, value := range node.Get("params").Members() {
		added, ok := addParam(&test.config, key, pytestParam(value))
		if ok {
			test.name.values.Set(added, pythonSpelling(value))
		} else {
			test.hasAllParams = false
		}
	}
	return test
}

// splitPytestName parts "a.py::test_sort[8]" after the bracket, where the parameters start.
func splitPytestName(name string) filledName {
	function := max(0, strings.Index(name, "::"))
	bracket := strings.IndexByte(name[function:], '[')
	if bracket < 0 {
		return filledName{fixed: name}
	}
	start := function + bracket + 1
	return filledName{fixed: name[:start], text: name[start:]}
}

// pytestParam returns a parameter's value. That of an object is absent, as the test's name tells it.
func pytestParam(node jsondoc.Node) record.Value {
	text := node.Text()
	switch {
	case strings.HasPrefix(text, "UNSERIALIZABLE["):
		return record.Value{}
	case objectAddress().MatchString(text):
		return record.Text(objectAddress().ReplaceAllString(text, ""))
	}
	return scan.Setting(node)
}

// pythonSpelling returns a value as pytest writes it into a name.
func pythonSpelling(node jsondoc.Node) string {
	switch {
	case node.IsBool() && node.True():
		return "True"
	case node.IsBool():
		return "False"
	case node.IsNumber():
		return node.Raw()
	}
	return node.Text()
}

// pytestPatterns returns the pattern of each test's name.
func pytestPatterns(tests []pytestTest) []string {
	patterns := namePatterns(lists.Map(tests, func(test pytestTest) filledName { return test.name }))

	// With ids=["small", "large"] a name stands for its parameters without spelling them.
	function := func(i int) string { return tests[i].name.fixed }
	for _, indexes := range lists.Partition(lists.Indexes(tests), function) {
		cases := lists.Map(indexes, func(i int) pytestTest { return tests[i] })
		usesIDs := slices.ContainsFunc(indexes, func(i int) bool { return !tests[i].spellsAllParams(patterns[i]) })
		if !usesIDs || !paramsTellApart(cases) {
			continue
		}
		for _, i := range indexes {
			patterns[i] = tests[i].name.fixed + strings.Join(tests[i].placeholders(), "-") + "]"
		}
	}
	return patterns
}

func (t pytestTest) placeholders() []string {
	return lists.Map(t.name.values, func(value record.Entry[string]) string { return "{" + value.Key + "}" })
}

func (t pytestTest) spellsAllParams(pattern string) bool {
	return !slices.ContainsFunc(t.placeholders(), func(p string) bool { return !strings.Contains(pattern, p) })
}

// paramsTellApart reports whether the cases of one function need no names to be told apart.
func paramsTellApart(cases []pytestTest) bool {
	if slices.ContainsFunc(cases, func(t pytestTest) bool { return !t.hasAllParams || t.name.text == "" }) {
		return false
	}
	params := lists.Map(cases, func(t pytestTest) string { return settings.Key(t.config.Without(settings.NameKey)) })
	return len(lists.Distinct(params)) == len(cases)
}
