package group

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// These keys are bx's own, whatever the format.
const (
	// dirKey is the folder that holds a run's file. "dir.1" is the folder above that, and so on.
	dirKey = "dir"
	// fileKey is the name of a run's file.
	fileKey = "file"
	// formatKey is the format that the file was read as.
	formatKey = "format"
)

// A keyChooser works out the configuration of each run under the options By, Also and Ignore.
type keyChooser struct {
	options *rules
	// known holds every key that the options could have named. It is nil if they name none.
	known map[string]bool
	// config is the buffer that configOf returns.
	config record.Fields
}

func newKeyChooser(options *rules) *keyChooser {
	chooser := &keyChooser{options: options}
	if options.choosesKeys() {
		chooser.known = map[string]bool{}
	}
	return chooser
}

// configOf returns the settings by which a run is grouped. They are valid until the next call.
func (k *keyChooser) configOf(run *record.Run) record.Fields {
	if k.known == nil {
		return run.Config
	}
	k.learnKeys(run)
	return k.chosenConfig(run)
}

// chosenConfig is configOf for a run whose keys do not count as known.
func (k *keyChooser) chosenConfig(run *record.Run) record.Fields {
	k.config = k.config[:0]
	if len(k.options.By) == 0 {
		k.config = append(k.config, run.Config...)
	}
	k.addKeys(run, k.options.By)
	k.addKeys(run, k.options.Also)

	k.config = slices.DeleteFunc(k.config, func(field record.Entry[record.Value]) bool {
		return k.options.ignores(field.Key)
	})
	return k.config
}

// addKeys adds a run's values of the keys to the config, but for those that takeChosen will add.
func (k *keyChooser) addKeys(run *record.Run, keys []string) {
	for _, key := range keys {
		if !dependsOnAllRuns(run, key) {
			k.config.Set(key, valueOf(run, key))
		}
	}
}

// metaValue returns a value of a run's meta as runs are compared by it: a command line lacks its ports and seeds.
func metaValue(run *record.Run, key string, value record.Value) record.Value {
	if _, isNumber := value.Float(); isNumber || !settings.IsSetting(run.Roles.Get(key)) {
		return value
	}

	text := scan.WithoutRunOptions(value.String())
	if text == value.String() {
		return value
	}
	// An empty text would be taken for a setting that was not recorded.
	return record.Text(cmp.Or(text, "none"))
}

// valueOf returns a run's value of a key that the user named. It is absent if the run has none.
func valueOf(run *record.Run, key string) record.Value {
	if value, ok := run.Config.Lookup(key); ok {
		return value
	}
	if value, ok := run.Meta.Lookup(key); ok {
		return metaValue(run, key, value)
	}
	// In a plain record every number was taken for a metric, though it may be a setting.
	if x, ok := run.Metrics.Lookup(key); ok && run.Inferred {
		return record.Number(x)
	}
	if level, ok := folderLevel(key); ok {
		dir := run.Meta.Get(dirKey).String()
		return record.Text(ancestor(dir, level))
	}
	if key == formatKey {
		return record.Text(run.Format)
	}
	return record.Value{}
}

// learnKeys notes the keys for which valueOf finds a value in this run.
func (k *keyChooser) learnKeys(run *record.Run) {
	for _, field := range run.Config {
		k.learn(field.Key)
	}
	for _, field := range run.Meta {
		k.learn(field.Key)
	}
	// The names in a source can be ignored even if the meta does not repeat them.
	if run.Source != "" && k.options.ignores(dirKey) {
		k.learn(dirKey)
	}
	if run.Source != "" && k.options.ignores(fileKey) {
		k.learn(fileKey)
	}
	if run.Format != "" {
		k.learn(formatKey)
	}
	if run.Inferred {
		for _, metric := range run.Metrics {
			k.learn(metric.Key)
		}
	}
}

func (k *keyChooser) learn(key string) {
	if k.known != nil && !k.known[key] {
		k.known[strings.Clone(key)] = true
	}
}

// unknown returns those of the keys, all named by the options, that no run had.
func (k *keyChooser) unknown(keys []string) []string {
	return lists.Filter(keys, func(key string) bool {
		_, isFolder := folderLevel(key)
		isKnown := k.known[key] || (isFolder && k.known[dirKey])
		return !isKnown
	})
}

// checkNamed returns an error if the options name a key that no run had, which is likely a typo.
func (k *keyChooser) checkNamed() error {
	// Plain objects in a stream have no file, but a script may ignore the names of files whatever its input is.
	isIgnoredPlace := func(key string) bool { return (key == dirKey || key == fileKey) && k.options.ignores(key) }
	unknown := slices.DeleteFunc(k.unknown(k.options.namedKeys()), isIgnoredPlace)
	if len(unknown) == 0 {
		return nil
	}
	return phrase.Unknown("key", unknown[0], slices.Collect(maps.Keys(k.known)))
}

// maxFolderLevel is the largest N that a key "dir.N" may have.
const maxFolderLevel = 999

// folderLevel returns the N of a key "dir.N", which names the folder N levels above a file's own.
func folderLevel(key string) (level int, ok bool) {
	digits, ok := strings.CutPrefix(key, dirKey+".")
	if !ok {
		return 0, false
	}
	level, err := strconv.Atoi(digits)
	return level, err == nil && level > 0 && level <= maxFolderLevel
}

// folderKey returns the key of the folder that lies some levels above a file's own.
func folderKey(level int) string {
	if level == 0 {
		return dirKey
	}
	return dirKey + "." + strconv.Itoa(level)
}

// ancestor returns the folder that lies some levels above dir, or "." if none does.
// An archive counts as a folder; a "!" follows its name in the path.
func ancestor(dir string, levels int) string {
	for range levels {
		end := strings.LastIndexAny(dir, "/!")
		if end <= 0 {
			return "."
		}
		dir = dir[:end]
	}
	return dir
}
