package scan

import (
	"fmt"
	"testing"
)

func TestTemplateMakesSettingsOfNames(t *testing.T) {
	for _, test := range []struct{ template, path, want string }{
		{template: "{gpu}/tp{tp}", path: "h100/tp2/run.json", want: "[{gpu h100} {tp 2}] true"},
		{template: "./*/{name}.json/", path: "/a/b.json.gz", want: "[{name b}] true"},
		{template: "{name}.json.gz", path: "b.json.gz", want: "[{name b}] true"},
		{template: "{a}-{b}", path: "x-y-z", want: "[{a x} {b y-z}] true"},
		{template: "{a}.b", path: "axb", want: "[] false"},
		{template: "{a}/tp{tp}", path: "x/y/tp2", want: "[] false"},
	} {
		template, err := ParseTemplate(test.template)
		if err != nil {
			t.Fatal(err)
		}
		check(t, test.template, fmt.Sprint(template.Match(test.path)), test.want)
	}
}

func TestTemplateNeedsKeysInWholeBraces(t *testing.T) {
	for _, text := range []string{"", "gpu/*", "{}", "{gpu", "{a}/b}"} {
		if _, err := ParseTemplate(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
