package jsondoc

import (
	"strings"

	"bx/pkg/internal/base/jsonscalar"
)

// A Rule says what to do with bulky parts of a document.
//
// Path is keys joined by dots, in which "*" is any key or element and "0" an
// array's first element. Without Fold, an array or object at Path is dropped,
// except for what longer rules name inside it. With Fold, the value is
// replaced by the JSON that Fold returns.
type Rule struct {
	Path string
	Fold func(raw []byte) string
}

// A Pruner is a set of rules as a tree. The nil Pruner keeps everything.
type Pruner struct {
	children map[string]*Pruner
	drop     bool
	fold     func(raw []byte) string
}

// NewPruner combines rules. Where both fit, a named key wins over "*".
func NewPruner(rules ...Rule) *Pruner {
	root := &Pruner{}
	for _, rule := range rules {
		node := root
		for key := range strings.SplitSeq(rule.Path, ".") {
			if node.children == nil {
				node.children = map[string]*Pruner{}
			}
			if node.children[key] == nil {
				node.children[key] = &Pruner{}
			}
			node = node.children[key]
		}
		node.drop, node.fold = rule.Fold == nil, rule.Fold
	}
	return root
}

func (p *Pruner) child(key []byte) *Pruner {
	if named := p.children[string(key)]; named != nil {
		return named
	}
	return p.children["*"]
}

// Pruned reads the next value without the bulk that p names. Dropped members
// of an object become null, and dropped elements of an array are left out.
func (d *Decoder) Pruned(p *Pruner) (Node, error) {
	out, err := d.prune(make([]byte, 0, 1024), p, false)
	if err != nil {
		return Node{}, err
	}
	return Parse(string(out)), nil
}

func (d *Decoder) prune(out []byte, p *Pruner, dropping bool) ([]byte, error) {
	c, err := d.need()
	if err != nil {
		return nil, err
	}
	container := c == '{' || c == '['
	dropping = dropping || (p != nil && p.drop && container)
	switch {
	case len(out) > d.MaxValue:
		return nil, d.tooLarge()
	case p != nil && p.fold != nil:
		raw, err := d.Raw()
		if err != nil {
			return nil, err
		}
		return append(out, p.fold(raw)...), nil
	case p != nil && p.children != nil && container:
		return d.pruneInside(out, c, p, dropping)
	case dropping:
		return append(out, "null"...), d.Skip()
	}
	raw, err := d.Raw()
	return append(out, raw...), err
}

func (d *Decoder) pruneInside(out []byte, opener byte, p *Pruner, dropping bool) ([]byte, error) {
	out = append(out, opener)
	start := len(out)
	visit := func(key []byte) (err error) {
		child := p.child(key)
		if dropping && child == nil {
			return d.Skip()
		}
		if len(out) > start {
			out = append(out, ',')
		}
		if opener == '{' {
			out = append(jsonscalar.AppendString(out, string(key)), ':')
		}
		out, err = d.prune(out, child, dropping)
		return err
	}
	if opener == '{' {
		err := d.Object(visit)
		return append(out, '}'), err
	}
	index := []byte("0")
	err := d.Array(func() error {
		err := visit(index)
		index = nil
		return err
	})
	return append(out, ']'), err
}
