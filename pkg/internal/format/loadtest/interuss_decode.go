package loadtest

import (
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

// A reportDecoder streams an InterUSS report, which can be huge, and keeps only these parts:
//
//	configuration
//	report.scenarios[]
//	    steps[]
//	    operations[]
//	        type
//	        origins[]
//	            origin
//	            outcomes[]
//	                successful[], unsuccessful[]: {t0, t1}
//
// Each of its methods reads one value at one of these levels.
type reportDecoder struct {
	json   *jsondoc.Decoder
	report report
	// current is the scenario that is being read.
	current *scenarioResults
}

// decodeReport reads an input that holds one report and nothing else.
func decodeReport(in *scan.Input) (*report, error) {
	d := &reportDecoder{json: jsondoc.NewDecoder(in.Content)}
	d.json.MaxValue = int(in.File.Limits.Value)

	if err := d.readDocument(); err != nil {
		return nil, err
	}

	if _, err := d.json.Peek(); err == io.EOF {
		return &d.report, nil
	}
	if err := d.json.Err(); err != nil {
		return nil, err
	}
	return nil, d.errorf("text follows the report")
}

func (d *reportDecoder) readDocument() error {
	return d.eachMember(func(key string) (err error) {
		switch key {
		case "configuration":
			d.report.configuration, err = d.json.Value()
			return err
		case "report":
			return d.readResults()
		default:
			return d.json.Skip()
		}
	})
}

func (d *reportDecoder) readResults() error {
	return d.eachMember(func(key string) error {
		if key == "scenarios" {
			return d.eachItem(d.readScenario)
		}
		return d.json.Skip()
	})
}

func (d *reportDecoder) readScenario() error {
	d.current = &scenarioResults{}
	d.report.scenarios = append(d.report.scenarios, d.current)

	return d.eachMember(func(key string) error {
		switch key {
		case "operations":
			return d.eachItem(d.readOperationsOfType)
		case "steps":
			steps, err := d.json.Value()
			d.current.steps = steps.Items()
			return err
		default:
			return d.json.Skip()
		}
	})
}

// readOperationsOfType reads all the operations of one type.
func (d *reportDecoder) readOperationsOfType() error {
	first := len(d.current.ops)
	name, err := d.readLabelledList("type", "origins", d.readOperationsOfUser)
	if err != nil {
		return err
	}

	number := d.report.types.number(name)
	for i := first; i < len(d.current.ops); i++ {
		d.current.ops[i].Type = number
	}
	return nil
}

// readOperationsOfUser reads the operations of one type that one user made.
func (d *reportDecoder) readOperationsOfUser() error {
	first := len(d.current.ops)
	origin, err := d.readLabelledList("origin", "outcomes", d.readOutcomes)
	if err != nil {
		return err
	}

	user := userNumber(origin)
	for i := first; i < len(d.current.ops); i++ {
		d.current.ops[i].User = user
	}
	return nil
}

// userNumber returns the 3 of an origin such as "planner_3", or 0 if it has no number.
// InterUSS numbers its users in the order in which they start.
func userNumber(origin string) int32 {
	digits := origin[strings.LastIndexByte(origin, '_')+1:]
	number, _ := strconv.ParseInt(digits, 10, 32)
	return int32(number)
}

// readLabelledList reads an object that holds a list and a label, and returns the label.
// The label may follow the list, so the caller can apply it to the operations only afterwards.
func (d *reportDecoder) readLabelledList(labelKey, listKey string, readItem func() error) (label string, err error) {
	err = d.eachMember(func(key string) error {
		switch key {
		case labelKey:
			node, err := d.json.Value()
			label = node.Text()
			return err
		case listKey:
			return d.eachItem(readItem)
		default:
			return d.json.Skip()
		}
	})
	return label, err
}

func (d *reportDecoder) readOutcomes() error {
	return d.eachMember(func(key string) error {
		if key != "successful" && key != "unsuccessful" {
			return d.json.Skip()
		}

		succeeded := key == "successful"
		return d.eachItem(func() error { return d.readOperation(succeeded) })
	})
}

// readOperation keeps the two times of an operation, and skips its query.
func (d *reportDecoder) readOperation(succeeded bool) error {
	op := criteria.Op{OK: succeeded}
	var hasStart, hasEnd bool

	err := d.json.Object(func(key []byte) (err error) {
		switch string(key) {
		case "t0":
			hasStart = true
			op.Start, err = d.readTime()
		case "t1":
			hasEnd = true
			op.End, err = d.readTime()
		default:
			err = d.json.Skip()
		}
		return err
	})
	if err != nil {
		return err
	}
	if !hasStart || !hasEnd {
		return d.errorf("an operation lacks t0 or t1")
	}

	d.current.ops = append(d.current.ops, op)
	return nil
}

func (d *reportDecoder) readTime() (int64, error) {
	node, err := d.json.Value()
	if err != nil {
		return 0, err
	}

	at, ok := parse.Time(node.Text())
	if !ok {
		return 0, d.errorf("an operation's time is %.40s, not RFC 3339", node.Raw())
	}
	return at.UnixMicro(), nil
}

// eachMember calls read for each key of an object. It takes null for an empty object.
func (d *reportDecoder) eachMember(read func(key string) error) error {
	if d.nextIsNull() {
		return d.json.Skip()
	}
	return d.json.Object(func(key []byte) error { return read(string(key)) })
}

// eachItem calls read for each item of a list. It takes null for an empty list.
func (d *reportDecoder) eachItem(read func() error) error {
	if d.nextIsNull() {
		return d.json.Skip()
	}
	return d.json.Array(read)
}

// nextIsNull looks at the next value. It leaves any error for the read that follows to find.
func (d *reportDecoder) nextIsNull() bool {
	first, _ := d.json.Peek()
	return first == 'n'
}

// errorf makes an error that names the line that the decoder has reached.
func (d *reportDecoder) errorf(format string, args ...any) error {
	return &source.LineError{Line: d.json.Line(), Message: fmt.Sprintf(format, args...)}
}
