package jsondoc

import "strings"

// isPathSyntax marks the bytes, besides the dot, that may have a meaning in a gjson path.
var isPathSyntax = [256]bool{
	'|': true, '*': true, '?': true, '\\': true, '#': true, '@': true, '!': true, '[': true, '{': true,
}

// isPlainPath reports whether a path is nothing but keys and indexes with dots between them.
func isPlainPath(path string) bool {
	previous := byte('.')
	for i := range len(path) {
		hasEmptyKey := path[i] == '.' && previous == '.'
		if hasEmptyKey || isPathSyntax[path[i]] {
			return false
		}
		previous = path[i]
	}
	return previous != '.'
}

// follow returns what a plain path leads to.
func (n Node) follow(path string) Node {
	switch {
	case n.IsObject():
		return n.followMember(path)
	case n.IsArray():
		return n.followElement(path)
	}
	return Node{}
}

// followMember tries each of several equal keys in turn, as gjson does.
func (n Node) followMember(path string) Node {
	wanted, rest, goesOn := strings.Cut(path, ".")

	c := n.cursor()
	for c.more() {
		key := c.key()
		value := c.value()
		if key != wanted {
			continue
		}

		if !goesOn {
			return value
		}
		if found := value.follow(rest); found.raw != "" {
			return found
		}
	}
	return Node{}
}

// followElement leaves all but the first element to gjson, since the others are seldom asked for.
func (n Node) followElement(path string) Node {
	index, rest, goesOn := strings.Cut(path, ".")
	if index != firstElement {
		return n.query(path)
	}

	c := n.cursor()
	switch {
	case !c.more():
		return Node{}
	case goesOn:
		return c.value().follow(rest)
	}
	return c.value()
}
