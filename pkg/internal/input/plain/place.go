package plain

import (
	"math"

	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// This file puts values into a run. A record.Map searches for a name before it adds it, which
// among thousands would take quadratic time. So each field remembers where it has put its name.

// places holds the index of a name in each list of the last run that had it there. Keys that give one name share one.
type places struct{ metrics, config, meta, roles int }

// standsAt reports whether a list that is being filled has a name already, given the name's last place.
func standsAt[V any](list record.Map[V], name string, place int) bool {
	return place < len(list) && list[place].Key == name
}

// setAt is [record.Map.Set] for a name whose last place is known.
func setAt[V any](list *record.Map[V], name string, place *int, value V) {
	if !standsAt(*list, name, *place) {
		*place = len(*list)
		*list = append(*list, record.Entry[V]{Key: name})
	}
	(*list)[*place].Value = value
}

func (f *field) setConfig(run *record.Run, value record.Value) {
	if !value.Absent() {
		setAt(&run.Config, f.name, &f.places.config, value)
	}
}

func (f *field) setMeta(run *record.Run, value record.Value) {
	if !value.Absent() {
		setAt(&run.Meta, f.name, &f.places.meta, value)
	}
}

func (f *field) setRole(run *record.Run, role string) {
	if role != "" {
		setAt(&run.Roles, f.name, &f.places.roles, role)
	}
}

func addSetting(run *record.Run, f *field, cell *Cell) {
	f.setConfig(run, settingOf(cell))
	f.setRole(run, scan.ConfigRole(f.name))
}

func addMeta(run *record.Run, f *field, cell *Cell) {
	f.setMeta(run, settingOf(cell))
	f.setRole(run, scan.MetaRole(f.name))
}

func addMetric(run *record.Run, f *field, cell *Cell) {
	f.heldMetric = true

	// The run itself knows what to do with a second value, or one that is not finite.
	if standsAt(run.Metrics, f.name, f.places.metrics) || math.IsInf(cell.Number, 0) || math.IsNaN(cell.Number) {
		run.AddMetric(f.name, cell.Number, f.unit)
		return
	}

	setAt(&run.Metrics, f.name, &f.places.metrics, cell.Number)
	if f.unit != "" {
		run.Units = append(run.Units, record.Entry[string]{Key: f.name, Value: f.unit})
	}
}
