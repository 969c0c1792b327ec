package loadtest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// Options are the user's choices in judging steps. The zero value is the default,
// and a duration of 0 means that the user gave none.
type Options struct {
	// Operations are the types of operation that the figures cover.
	Operations []string
	// Replay derives a report's verdicts anew. Any criterion of the user's implies it.
	Replay bool

	// MaxLatency limits the mean latency of a step's successes.
	MaxLatency time.Duration
	// MaxWait limits the time without stability, and the time without a success.
	MaxWait time.Duration
	// Warmup is the time before which a step is not stable.
	Warmup time.Duration
	// Sample is the time for which a step must be stable to be complete.
	Sample time.Duration
	// MinStep is the time for which a load must be held to be a step, and not part of a ramp.
	MinStep time.Duration

	// loadKind is what SetLoadKind took, or "" to let the data decide.
	loadKind string
	// maxFailures is the test that SetMaxFailures made, if any.
	maxFailures *criteria.Test
	// fromFile is what ReadCriteria read, if anything. The sections that the file lacks are nil.
	fromFile *criteria.Set
}

// The kinds of load that a k6 test can have.
const (
	loadByUsers = "users"
	loadByRate  = "rate"
)

// SetLoadKind says whether the load of a k6 test is its "users" or its arrival "rate".
func (o *Options) SetLoadKind(text string) error {
	if text != loadByUsers && text != loadByRate {
		return errors.New("want users or rate")
	}
	o.loadKind = text
	return nil
}

// checkLoadKind refuses a choice of load for a tool that has only one kind.
func (o *Options) checkLoadKind(t *tool) error {
	if o.loadKind != "" && !t.hasScript {
		return fmt.Errorf("--load is for k6, and this is %s output", t.name)
	}
	return nil
}

// isByRate reports whether the load is an arrival rate, as the user says or else as the detector has found.
func (o *Options) isByRate(detector *arrivalDetector) bool {
	return o.loadKind == loadByRate || (o.loadKind == "" && detector.found)
}

// SetMaxFailures limits the failures of a step, to a count such as "30" or a share such as "5%".
func (o *Options) SetMaxFailures(text string) error {
	invalid := errors.New("want a count such as 30, or a share such as 5%")

	if digits, isShare := strings.CutSuffix(text, "%"); isShare {
		percent, ok := parse.Number(digits)
		if !ok || percent < 0 || percent >= 100 {
			return invalid
		}
		o.maxFailures = &criteria.Test{Kind: criteria.FailureShare, Fraction: percent / 100}
		return nil
	}

	count, err := strconv.Atoi(text)
	if err != nil || count < 0 {
		return invalid
	}
	o.maxFailures = &criteria.Test{Kind: criteria.Failures, Count: count}
	return nil
}

// ReadCriteria takes criteria from a JSON or YAML file. An error gives the file the name that is passed.
func (o *Options) ReadCriteria(name string, file *source.File) error {
	data, err := file.ReadAll()
	if err != nil {
		return scan.ProblemOf(name, err)
	}

	set, err := criteria.ParseFile(data)
	if err != nil {
		return scan.ProblemOf(name, err)
	}
	o.fromFile = &set
	return nil
}

// hasCriteria reports whether the user gave any criterion, by a flag or in a file.
func (o *Options) hasCriteria() bool {
	return o.fromFile != nil || o.hasLimits() || o.Sample > 0 || o.Warmup > 0
}

// hasLimits reports whether the user gave a flag that says when a step is bad.
func (o *Options) hasLimits() bool {
	return o.maxFailures != nil || o.MaxLatency > 0 || o.MaxWait > 0
}

// chooses reports whether the figures cover a type: if the user named it, or else by default.
func (o *Options) chooses(opType criteria.Type, byDefault bool) bool {
	if len(o.Operations) == 0 {
		return byDefault
	}
	return opType.IsAmong(o.Operations)
}

// checkTypes refuses types of operation that the user named and the input lacks.
// Such a type would count nothing, and so could make a bad step pass.
func (o *Options) checkTypes(types criteria.Types) error {
	if len(o.Operations) == 0 && o.fromFile == nil {
		return nil
	}

	present := lists.Distinct(types.Names())
	isPresent := func(name string) bool { return slices.Contains(present, name) }

	for _, name := range o.Operations {
		if !isPresent(name) {
			return phrase.Unknown("operation type", name, present)
		}
	}
	if o.fromFile == nil {
		return nil
	}

	for _, test := range o.fromFile.All() {
		switch {
		case test.Operations == nil:
			continue
		case len(test.Operations) == 0:
			return fmt.Errorf("%s: its list of operations is empty, and so matches nothing", test.Kind)
		case !slices.ContainsFunc(test.Operations, isPresent):
			return fmt.Errorf("%s: %w", test.Kind, phrase.Unknown("operation type", test.Operations[0], present))
		}
	}
	return nil
}
