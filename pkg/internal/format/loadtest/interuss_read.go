package loadtest

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// IsReport reports whether a file starts like one of InterUSS's benchmarker.
func IsReport(head []byte) bool {
	head = head[:min(len(head), 2048)]
	has := func(text string) bool { return bytes.Contains(head, []byte(text)) }
	return bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")) &&
		(has(`codebase_version"`) && has(`"configuration"`) || has(`user_ramp"`) || has(`outcomes"`) && has(`"origins"`) || has(`load_factor"`) && has(`"start_time"`))
}

// A report is an InterUSS report without its queries, which may hold credentials.
type report struct {
	configuration jsondoc.Node
	scenarios     []*scenario
	types         nameTable
}

type scenario struct {
	ops   []criteria.Op
	steps []jsondoc.Node
}

type reportDecoder struct {
	*jsondoc.Decoder
	report
}

func decodeReport(in *scan.Input) (*report, error) {
	d := &reportDecoder{Decoder: jsondoc.NewDecoder(in.Content)}
	d.MaxValue = int(in.File.Limits.Value)
	err := d.members(func(key string) (err error) {
		switch key {
		case "configuration":
			d.configuration, err = d.Value()
			return err
		case "report":
			return d.member("scenarios", func() error { return d.items(d.scenario) })
		}
		return d.Skip()
	})
	if _, end := d.Peek(); err == nil && end != io.EOF {
		if err = d.Err(); err == nil {
			err = &source.LineError{Line: d.Line(), Message: "text follows the report"}
		}
	}
	return &d.report, err
}

// members and items take null for an empty object or list.
func (d *reportDecoder) members(visit func(key string) error) error {
	if c, _ := d.Peek(); c == 'n' {
		return d.Skip()
	}
	return d.Object(func(key []byte) error { return visit(string(key)) })
}

func (d *reportDecoder) items(visit func() error) error {
	if c, _ := d.Peek(); c == 'n' {
		return d.Skip()
	}
	return d.Array(visit)
}

func (d *reportDecoder) member(name string, visit func() error) error {
	return d.members(func(key string) error {
		if key == name {
			return visit()
		}
		return d.Skip()
	})
}

func (d *reportDecoder) scenario() error {
	s := &scenario{}
	d.scenarios = append(d.scenarios, s)
	return d.members(func(key string) error {
		switch key {
		case "operations":
			return d.items(func() error { return d.group(s) })
		case "steps":
			steps, err := d.Value()
			s.steps = steps.Items()
			return err
		}
		return d.Skip()
	})
}

// labelled reads an object that holds a list of operations, and the label that may follow it.
func (d *reportDecoder) labelled(s *scenario, labelKey, listKey string, item func() error) (label string, ops []criteria.Op, err error) {
	first := len(s.ops)
	err = d.members(func(key string) error {
		switch key {
		case labelKey:
			node, err := d.Value()
			label = node.Text()
			return err
		case listKey:
			return d.items(item)
		}
		return d.Skip()
	})
	return label, s.ops[first:], err
}

func (d *reportDecoder) group(s *scenario) error {
	name, ops, err := d.labelled(s, "type", "origins", func() error { return d.origin(s) })
	kind := d.types.number(name)
	for i := range ops {
		ops[i].Type = kind
	}
	return err
}

func (d *reportDecoder) origin(s *scenario) error {
	name, ops, err := d.labelled(s, "origin", "outcomes", func() error {
		return d.members(func(key string) error {
			if key != "successful" && key != "unsuccessful" {
				return d.Skip()
			}
			return d.items(func() error { return d.operation(s, key == "successful") })
		})
	})
	// Users are numbered in the order in which they start.
	user, _ := strconv.ParseInt(name[strings.LastIndexByte(name, '_')+1:], 10, 32)
	for i := range ops {
		ops[i].User = int32(user)
	}
	return err
}

func (d *reportDecoder) operation(s *scenario, ok bool) error {
	var times [2]int64
	found := 0
	err := d.Object(func(key []byte) error {
		if string(key) != "t0" && string(key) != "t1" {
			return d.Skip()
		}
		i := key[1] - '0'
		node, err := d.Value()
		t, isTime := parse.Time(node.Text())
		if err == nil && !isTime {
			return &source.LineError{Line: d.Line(), Message: fmt.Sprintf("an operation's time is %.40s, not RFC 3339", node.Raw())}
		}
		times[i], found = t.UnixMicro(), found|1<<i
		return err
	})
	if err == nil && found != 3 {
		return &source.LineError{Line: d.Line(), Message: "an operation lacks t0 or t1"}
	}
	s.ops = append(s.ops, criteria.Op{Start: times[0], End: times[1], OK: ok})
	return err
}
