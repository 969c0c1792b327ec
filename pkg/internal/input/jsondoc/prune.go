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

// These keys have a special meaning in a rule's path.
const (
	anyKey       = "*"
	firstElement = "0"
)

// A Pruner is a set of rules as a tree, with a level for each key of a path. The nil Pruner keeps everything.
type Pruner struct {
	children map[string]*Pruner
	// drop or fold is set where a rule's path ends.
	drop bool
	fold func(raw []byte) string
	// topKey is set where that path is a single key.
	topKey string
}

// NewPruner combines rules. Where both fit, a named key wins over "*".
func NewPruner(rules ...Rule) *Pruner {
	root := &Pruner{}
	for _, rule := range rules {
		node := root
		for key := range strings.SplitSeq(rule.Path, ".") {
			node = node.addChild(key)
		}
		node.drop = rule.Fold == nil
		node.fold = rule.Fold
		if !strings.ContainsAny(rule.Path, ".*") {
			node.topKey = rule.Path
		}
	}
	return root
}

// addChild returns the child for a key, which it makes if there is none yet.
func (p *Pruner) addChild(key string) *Pruner {
	if p.children == nil {
		p.children = map[string]*Pruner{}
	}
	if p.children[key] == nil {
		p.children[key] = &Pruner{}
	}
	return p.children[key]
}

// child returns the rules for what stands under a key, or nil if there are none.
func (p *Pruner) child(key []byte) *Pruner {
	if named := p.children[string(key)]; named != nil {
		return named
	}
	return p.children[anyKey]
}

// Pruned reads the next value without the bulk that p names. A dropped value becomes
// null. If longer rules name something inside it, it holds that and nothing else.
func (d *Decoder) Pruned(p *Pruner) (Node, error) {
	d.saved = d.saved[:0]
	c := prunedCopy{from: d, out: d.pruned[:0]}
	if err := c.value(p, false); err != nil {
		return Node{}, err
	}

	d.pruned = c.out
	return Parse(string(c.out)), nil
}

// A prunedCopy collects the JSON that is left of a value. Its methods take the rules
// for the part that they copy, and whether that part lies within a dropped value.
type prunedCopy struct {
	from *Decoder
	out  []byte
}

func (c *prunedCopy) value(rules *Pruner, dropping bool) error {
	first, err := c.from.peekRequired()
	if err != nil {
		return err
	}
	if len(c.out) > c.from.MaxValue {
		return c.from.tooLarge()
	}
	if rules == nil {
		return c.whole()
	}

	// A rule drops only containers, since a scalar is no bulk.
	isContainer := first == '{' || first == '['
	dropping = dropping || (rules.drop && isContainer)

	switch {
	case rules.fold != nil:
		return c.folded(rules)
	case rules.children != nil && first == '{':
		return c.object(rules, dropping)
	case rules.children != nil && first == '[':
		return c.array(rules, dropping)
	case dropping:
		c.out = append(c.out, "null"...)
		if rules.topKey != "" {
			return c.from.skipSaving(rules.topKey)
		}
		return c.from.Skip()
	}
	return c.whole()
}

func (c *prunedCopy) whole() error {
	raw, err := c.from.Raw()
	c.out = append(c.out, raw...)
	return err
}

func (c *prunedCopy) folded(rules *Pruner) error {
	raw, err := c.from.Raw()
	if err != nil {
		return err
	}
	if rules.topKey != "" {
		c.from.save(rules.topKey, raw)
	}
	c.out = append(c.out, rules.fold(raw)...)
	return nil
}

func (c *prunedCopy) object(rules *Pruner, dropping bool) error {
	c.out = append(c.out, '{')
	start := len(c.out)

	err := c.from.Object(func(key []byte) error {
		child := rules.child(key)
		if dropping && child == nil {
			return c.from.Skip()
		}

		c.separate(start)
		c.out = jsonscalar.AppendString(c.out, string(key))
		c.out = append(c.out, ':')
		return c.value(child, dropping)
	})

	c.out = append(c.out, '}')
	return err
}

func (c *prunedCopy) array(rules *Pruner, dropping bool) error {
	c.out = append(c.out, '[')
	start := len(c.out)

	next := rules.child([]byte(firstElement))
	later := rules.children[anyKey]
	err := c.from.Array(func() error {
		child := next
		next = later
		if dropping && child == nil {
			return c.from.Skip()
		}

		c.separate(start)
		return c.value(child, dropping)
	})

	c.out = append(c.out, ']')
	return err
}

// separate adds a comma, unless the container whose content begins at start is still empty.
func (c *prunedCopy) separate(start int) {
	if len(c.out) > start {
		c.out = append(c.out, ',')
	}
}
