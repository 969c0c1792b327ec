package group

import (
	"fmt"
	"path"
	"testing"
)

func TestSplitByADoubtfulPartKeepsTheRepeats(t *testing.T) {
	runs := inFiles("alice_run1", "alice_run2", "bob")
	wantEqual(t, "fixes", fixes(onlyGroup(t, Options{}, runs...)), []string{"bx-group --also file_part"})

	want := []string{"file_part=alice: 2", "file_part=bob: 1"}
	wantEqual(t, "split", sizes(groupsOf(t, Options{Split: true}, runs...)), want)
	wantEqual(t, "also", sizes(groupsOf(t, Options{Also: []string{"file_part"}}, runs...)), want)
}

func TestFilesNamedAsRerunsAreMixedOnlyIfTheirResultsDiffer(t *testing.T) {
	inFile := func(file string, values ...float64) (runs []string) {
		for _, x := range values {
			runs = append(runs, fmt.Sprintf(`"source":%q,"meta":{"dir":%q,"file":%q},"metrics":{"t":%g}`,
				file, path.Dir(file), path.Base(file), x))
		}
		return runs
	}

	for key, files := range map[string][2]string{"file": {"run1", "run2"}, "dir": {"run1/r", "run2/r"}} {
		alike := append(inFile(files[0], 100, 104), inFile(files[1], 101, 106)...)
		wantFlags(t, onlyGroup(t, Options{}, alike...))

		unlike := append(inFile(files[0], 100, 104), inFile(files[1], 131, 136)...)
		wantEqual(t, "fixes", fixes(onlyGroup(t, Options{}, unlike...)), []string{"bx-group --also " + key})
	}
}
