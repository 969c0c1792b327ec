package names

import (
	"maps"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A name is that of a file or a folder. The files in one folder share its name.
type name struct {
	tokens []token
	isFile bool
	// depth counts the folders above it.
	depth int
	// parent is the name of the folder above, or nil.
	parent *name
	// place identifies a folder's name, with those above it, apart from what names runs.
	place string
}

// A file is one path, with what is known and found of it.
type file struct {
	path   string
	format string
	// names leads from the outermost folder to the file, less the names that the options ignore.
	names []*name
	// config holds the settings that all the file's runs share.
	config record.Fields

	// keyed holds every key and value in the names, and settings those that were taken.
	keyed    record.Fields
	settings record.Fields
	// folders holds the words of each folder that has any, and words those of the file's own name.
	folders []phrase
	words   phrase

	folderDoubts string
	fileDoubts   string
}

// A tree is all the paths.
type tree struct {
	options Options
	// files are in the order of their paths.
	files  []*file
	byPath map[string]*file
	// groups holds the files of each configuration that has several.
	groups [][]*file
	// siblings holds the different names in each folder. Folders that only name runs count as one.
	siblings [][]*name
	// rootDepth counts the folders that hold all the files.
	rootDepth int
	// inRoot holds the names of those folders, and belowRoot every different name under them.
	inRoot    []*name
	belowRoot []*name
}

func newTree(groups []Group, options Options) *tree {
	t := &tree{options: options, byPath: map[string]*file{}}
	for _, group := range groups {
		files := make([]*file, len(group.Paths))
		for i, path := range group.Paths {
			files[i] = t.addFile(path, group)
		}
		if len(files) > 1 {
			t.groups = append(t.groups, files)
		}
	}

	reader := nameReader{tokenizer: tokenizer{}, names: map[placedName]*name{}, folders: map[string]int{}}
	for _, path := range slices.Sorted(maps.Keys(t.byPath)) {
		f := t.byPath[path]
		f.names = reader.read(f, options)
		t.files = append(t.files, f)
	}
	t.siblings = reader.siblings

	root := settings.CommonFolder(lists.Map(t.files, func(f *file) string { return f.path }))
	t.rootDepth = len(splitPath(root))
	t.inRoot = lists.Filter(t.allNames(), func(n *name) bool { return n.depth < t.rootDepth })
	t.belowRoot = lists.Filter(t.allNames(), func(n *name) bool { return n.depth >= t.rootDepth })
	return t
}

// passOverRoot makes words of the settings in the folders that hold all the files, unless they are wanted.
// They tell nothing apart, and must not take a key that the names below them use.
func (t *tree) passOverRoot() {
	for _, token := range tokensWhere(t.inRoot, isSetting) {
		if !t.isWanted(token.key) {
			token.kind = word
		}
	}
}

func (t *tree) allNames() []*name { return slices.Concat(t.siblings...) }

func (t *tree) addFile(path string, group Group) *file {
	f := t.byPath[path]
	if f == nil {
		f = &file{path: path, format: group.Format, config: group.Config}
		t.byPath[path] = f
		return f
	}

	f.format = min(f.format, group.Format)
	differs := func(e record.Entry[record.Value]) bool { return group.Config.Get(e.Key).String() != e.Value.String() }
	if slices.ContainsFunc(f.config, differs) {
		f.config = slices.DeleteFunc(slices.Clone(f.config), differs)
	}
	return f
}

// A nameReader reads each different name once, since most paths repeat most of their names.
type nameReader struct {
	tokenizer tokenizer
	names     map[placedName]*name
	// folders gives the index in siblings of each place.
	folders  map[string]int
	siblings [][]*name
}

type placedName struct {
	folder string
	text   string
	isFile bool
}

func (r *nameReader) read(f *file, options Options) []*name {
	texts := splitPath(f.path)

	names := make([]*name, 0, len(texts))
	var parent *name
	folder := f.format
	for depth, text := range texts {
		isFile := depth == len(texts)-1
		if (isFile && options.IgnoreFiles) || (!isFile && options.IgnoreFolders) {
			continue
		}

		at := placedName{folder: folder, text: text, isFile: isFile}
		n := r.names[at]
		if n == nil {
			n = r.add(at, parent, depth)
		}
		names = append(names, n)
		parent = n
		folder = n.place
	}
	return names
}

func (r *nameReader) add(at placedName, parent *name, depth int) *name {
	n := &name{tokens: r.tokenizer.tokenize(at.text), isFile: at.isFile, depth: depth, parent: parent}
	if !at.isFile {
		n.place = at.folder + "/" + n.meaning()
	}
	r.names[at] = n

	index, known := r.folders[at.folder]
	if !known {
		index = len(r.siblings)
		r.folders[at.folder] = index
		r.siblings = append(r.siblings, nil)
	}
	r.siblings[index] = append(r.siblings[index], n)
	return n
}

// meaning is equal for names that have the same words and settings.
func (n *name) meaning() string {
	var text strings.Builder
	for _, t := range n.tokens {
		if t.kind == word || t.kind == setting {
			text.WriteString(strings.ToLower(t.text) + " ")
		}
	}
	return text.String()
}

// tokensWhere returns the tokens of the names that pass a test.
func tokensWhere(names []*name, passes func(*token) bool) []*token {
	tokens := make([]*token, 0, len(names))
	for _, n := range names {
		for i := range n.tokens {
			if passes(&n.tokens[i]) {
				tokens = append(tokens, &n.tokens[i])
			}
		}
	}
	return tokens
}

// differ reports whether the files have more than one value.
func differ(files []*file, value func(*file) string) bool {
	first := value(files[0])
	return slices.ContainsFunc(files[1:], func(f *file) bool { return value(f) != first })
}

func (t *tree) isIgnored(key string) bool { return slices.Contains(t.options.Ignore, key) }

func (t *tree) isWanted(key string) bool {
	_, wanted := t.options.Wanted.Lookup(key)
	return wanted
}
