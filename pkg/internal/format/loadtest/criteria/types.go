package criteria

import "slices"

// A Class says what an [Op] stands for. Tools record more than the operations themselves.
type Class uint8

const (
	// Operation is a piece of work that was asked of the system, such as a request.
	Operation Class = iota
	// Repeat is a part of an operation, or the sum of several, which are listed too.
	Repeat
	// Iteration is one pass of a user through the test's script. Its operations are listed too.
	Iteration
	// Check is a test that the script made of a response.
	Check
	// Drop is an iteration that was due, and that the tool had no free user to start.
	Drop
)

// IsWork reports whether an Op of this class took time, so that figures can be made of it.
func (c Class) IsWork() bool {
	return c != Check && c != Drop
}

// A Type is one type of operation, such as the requests to one endpoint.
type Type struct {
	Name string
	// Aliases are further names by which a user can ask for it. Types may share one.
	Aliases []string
	Class   Class
	// Chosen says that the figures, such as throughput, cover this type.
	Chosen bool
}

// Types lists the types of a test's operations. It grows while a live test is read.
type Types []Type

// IsAmong reports whether the type has one of the names.
func (t Type) IsAmong(names []string) bool {
	isNamed := func(name string) bool { return slices.Contains(names, name) }
	return t.Class.IsWork() && (isNamed(t.Name) || slices.ContainsFunc(t.Aliases, isNamed))
}

// matches is [Type.IsAmong], except that a nil list stands for the chosen types.
func (t Type) matches(wanted []string) bool {
	if wanted == nil {
		return t.Chosen
	}
	return t.IsAmong(wanted)
}

// Names returns every name by which a user can ask for one of the types.
func (ts Types) Names() []string {
	var names []string
	for _, t := range ts {
		if t.Class.IsWork() {
			names = append(names, t.Name)
			names = append(names, t.Aliases...)
		}
	}
	return names
}

// Has reports whether any of the types is of the given class.
func (ts Types) Has(class Class) bool {
	return slices.ContainsFunc(ts, func(t Type) bool { return t.Class == class })
}
