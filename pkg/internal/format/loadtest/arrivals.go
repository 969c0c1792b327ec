package loadtest

import "bx/pkg/internal/format/loadtest/criteria"

const (
	// enoughSigns is how often a sign of an arrival rate must be seen.
	enoughSigns = 3
	// A turn is sharp if the count of users stays at its peak or its trough for at most sharpTurn readings.
	sharpTurn = 2
	// flickerWindow is the number of readings within which the sharp turns must lie.
	flickerWindow = 15
)

// An arrivalDetector finds out whether a k6 test starts its iterations at a set rate.
//
// k6 does not write that down, but it matters: its count of users then covers only those
// that are busy, and is no measure of the load. Any of three signs gives such a test away.
// The count flickers up and down, or it stays at 0 while requests are made, or
// iterations are dropped in one second after another.
type arrivalDetector struct {
	// found stays true once a sign has been seen often enough.
	found bool

	// worker is the only one whose readings are used, as those of several would seem to flicker.
	worker   worker
	readings int
	users    float64
	// held is for how many readings users has been the same, and trend is the change that led to it.
	held  int
	trend float64
	// turns holds the number of the reading at each sharp turn.
	turns []int

	// requested says that a request has ended since the last reading.
	requested bool
	// idleReadings counts the readings of 0 that followed a request, since the last that was not 0.
	idleReadings int

	lastDropSecond int64
	dropSeconds    int
}

// see takes the next event of the test.
func (d *arrivalDetector) see(e event) {
	switch {
	case d.found:
	case e.hasLevel:
		d.seeUsers(e.level)
	case e.op.class == criteria.Drop:
		d.seeDrop(e.op.end / criteria.Second)
	case e.op.class == criteria.Operation && !e.op.isSetup:
		d.requested = true
	}
}

func (d *arrivalDetector) seeUsers(l level) {
	if d.readings == 0 {
		d.worker = l.worker
		d.users = l.users
	}
	if l.worker != d.worker {
		return
	}
	d.readings++

	switch {
	case l.users > 0:
		d.idleReadings = 0
	case d.requested:
		d.idleReadings++
	}
	d.requested = false

	d.followTrend(l.users)
	d.found = d.idleReadings >= enoughSigns || d.flickers()
}

func (d *arrivalDetector) followTrend(users float64) {
	change := users - d.users
	if change == 0 {
		d.held++
		return
	}

	if reverses := change*d.trend < 0; reverses && d.held <= sharpTurn {
		d.turns = append(d.turns, d.readings)
	}
	d.users = users
	d.trend = change
	d.held = 1
}

func (d *arrivalDetector) flickers() bool {
	n := len(d.turns)
	return n >= enoughSigns && d.turns[n-1]-d.turns[n-enoughSigns] <= flickerWindow
}

// seeDrop counts seconds, since a test with a set number of iterations drops all that are left at once.
func (d *arrivalDetector) seeDrop(second int64) {
	if second != d.lastDropSecond {
		d.lastDropSecond = second
		d.dropSeconds++
	}
	d.found = d.dropSeconds >= enoughSigns
}
