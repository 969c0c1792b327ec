package scan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

const (
	// maxSettingLength is the most bytes of a value that are kept as they are.
	maxSettingLength = 200
	// maxListedObjects is the length up to which each object in a list gets keys of its own.
	maxListedObjects = 16
)

// KeepSettings puts a producer's whole block of settings into the run's meta, with
// the role [record.RoleSetting]. With the prefix "server", {"cache": {"size": 8}}
// gives server.cache.size=8. A list of plain values is one setting, and the objects
// in a list are numbered from 0.
//
// It leaves out nulls, credentials, keys that the run has already, and whatever
// [NamesRun] finds. It also leaves out the members in except, which are dotted paths
// within the block. A value that may be either a credential or a setting is replaced by a stand-in.
func (d *Draft) KeepSettings(prefix string, block jsondoc.Node, except ...string) {
	keeper := settingsKeeper{draft: d, prefix: prefix, except: except}
	keeper.keep("", block)
}

// KeepSetting is [Draft.KeepSettings] for one value.
func (d *Draft) KeepSetting(key string, value record.Value) {
	text := value.String()
	if value.Absent() || d.hasKey(key) || NamesRun(key, text) {
		return
	}

	isSecret := secret.Is(key, text)
	switch {
	case isSecret && namesCredential(key):
		return
	case isSecret:
		value = record.Text(secret.Withhold(text))
	case len(text) > maxSettingLength:
		value = standIn(WithoutRunOptions(text))
	}

	d.Meta = append(d.Meta, record.Entry[record.Value]{Key: key, Value: value})
	role := cmp.Or(MetaRole(key), record.RoleSetting)
	d.Roles = append(d.Roles, record.Entry[string]{Key: key, Value: role})
}

// namesCredential reports whether a key, such as api_key, leaves no doubt. Only under those is even a number secret.
func namesCredential(key string) bool { return secret.Is(key, "12345678") }

// hasKey reports whether a key is taken. Every run gets dir and file when it is emitted.
func (d *Draft) hasKey(key string) bool {
	return key == "dir" || key == "file" || !d.Config.Get(key).Absent() || !d.Meta.Get(key).Absent()
}

// standIn is a short value that keeps long ones apart.
func standIn(text string) record.Value { return record.Text("hash:" + ID(secret.Scrub(text))) }

// A settingsKeeper walks one block of settings.
type settingsKeeper struct {
	draft  *Draft
	prefix string
	except []string
}

// keep adds the settings at a dotted path within the block.
func (k settingsKeeper) keep(path string, node jsondoc.Node) {
	if !node.Exists() || slices.Contains(k.except, path) {
		return
	}

	key := joinKeys(k.prefix, path)
	switch {
	case node.IsObject():
		k.keepMembers(path, node)
	case node.IsArray():
		k.keepList(path, node)
	case node.IsString():
		// Tools write the user's numbers as strings.
		k.draft.KeepSetting(key, record.Infer(node.Text()))
	default:
		k.draft.KeepSetting(key, Setting(node))
	}
}

func (k settingsKeeper) keepMembers(path string, object jsondoc.Node) {
	for name, member := range object.Members() {
		// All within a member such as "headers" or "seed" is of that kind, whatever its own name is.
		isNested := member.IsObject() || member.IsArray()
		if isNested && (secret.IsName(name) || NamesRun(name, "")) {
			continue
		}
		k.keep(joinKeys(path, name), member)
	}
}

func (k settingsKeeper) keepList(path string, list jsondoc.Node) {
	key := joinKeys(k.prefix, path)
	items := list.Items()
	isNested := func(item jsondoc.Node) bool { return item.IsObject() || item.IsArray() }

	switch {
	case !slices.ContainsFunc(items, isNested):
		k.draft.KeepSetting(key, listSetting(items))
	case slices.ContainsFunc(items, isNamedCredential):
		k.draft.KeepSetting(key, record.Text(secret.Withhold(list.Text())))
	case len(items) > maxListedObjects:
		k.draft.KeepSetting(key, standIn(list.Text()))
	default:
		for i, item := range items {
			k.keep(joinKeys(path, strconv.Itoa(i)), item)
		}
	}
}

// listSetting joins plain values with commas.
func listSetting(items []jsondoc.Node) record.Value {
	texts := lists.Map(items, jsondoc.Node.Text)

	// The name of a credential may be the item before it, as in ["--api-key", "x"].
	name := ""
	for i, text := range texts {
		texts[i] = secret.Clean(name, text)
		name = text
	}

	// The items may be the words of a command.
	spaced := strings.Join(texts, " ")
	if clean := secret.Scrub(spaced); clean != spaced {
		return record.Text(clean)
	}
	return record.Infer(strings.Join(texts, ","))
}

// isNamedCredential finds an item such as {"name": "HF_TOKEN", "value": "x"}.
func isNamedCredential(item jsondoc.Node) bool {
	return item.Has("value") && secret.IsName(item.First("name", "key").Text())
}

func joinKeys(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}
