package record

import "bx/pkg/internal/base/jsoncodec"

// A RunRef tells where one value of a [Group] or [Stat] came from.
type RunRef struct {
	Run      string `json:"run,omitempty"`
	Source   string `json:"source,omitempty"`
	Time     string `json:"time,omitempty"`
	Requests int    `json:"requests,omitempty"`
	Errors   int    `json:"errors,omitempty"`
	// WholeFolder says that the run is all the files in the folder of Source.
	WholeFolder bool `json:"whole_folder,omitempty"`
	// Meta holds this run's values of the keys in which the runs differ.
	// It is a pointer so that RunRefs can be compared.
	Meta *Fields `json:"meta,omitempty"`
}

func (r *RunRef) fields(o jsoncodec.Object) {
	stringCodec.Optional(o, "run", &r.Run)
	stringCodec.Optional(o, "source", &r.Source)
	stringCodec.Optional(o, "time", &r.Time)
	intCodec.Optional(o, "requests", &r.Requests)
	intCodec.Optional(o, "errors", &r.Errors)
	boolCodec.Optional(o, "whole_folder", &r.WholeFolder)
	fieldsPointerCodec.Optional(o, "meta", &r.Meta)
}

// A Grouping tells how a config was arrived at, so that the runs can be grouped again with others.
type Grouping struct {
	// Found lists the keys of the config that were taken from names or from the runs' meta.
	Found []string `json:"found,omitempty"`
	// By, Ignore and Pool are the flags that bx-group was given. Also lists the keys of Found that the user named.
	By     []string `json:"by,omitempty"`
	Also   []string `json:"also,omitempty"`
	Ignore []string `json:"ignore,omitempty"`
	Pool   bool     `json:"pool,omitempty"`
	// NoInfer says that bx-group was told to add no keys of its own.
	NoInfer bool `json:"no_infer,omitempty"`
}

func (g *Grouping) fields(o jsoncodec.Object) {
	stringListCodec.Optional(o, "found", &g.Found)
	stringListCodec.Optional(o, "by", &g.By)
	stringListCodec.Optional(o, "also", &g.Also)
	stringListCodec.Optional(o, "ignore", &g.Ignore)
	boolCodec.Optional(o, "pool", &g.Pool)
	boolCodec.Optional(o, "no_infer", &g.NoInfer)
}

var (
	fieldsPointerCodec   = jsoncodec.Pointer(fieldsCodec)
	groupingPointerCodec = jsoncodec.Pointer(jsoncodec.Struct((*Grouping).fields))
)

// BasisLengths is the [Flag.Basis] of the note that a group's runs did unequal work.
const BasisLengths = "lengths"

// A Group holds the runs of one configuration.
type Group struct {
	Config Fields `json:"config"`
	Axis   string `json:"axis,omitempty"`
	// AxisNote describes this point of the axis, such as a sweep step's measured rate.
	AxisNote string `json:"axis_note,omitempty"`
	// N is the number of runs. Runs describes each, unless they were plain objects.
	N    int      `json:"n"`
	Runs []RunRef `json:"runs,omitempty"`
	// Ordered says that the runs stand in the order in which they ran.
	Ordered bool `json:"ordered,omitempty"`
	// Units, Better and Ungraded are as in a Run.
	Units    Map[string] `json:"units,omitempty"`
	Better   Map[string] `json:"better,omitempty"`
	Ungraded []string    `json:"ungraded,omitempty"`
	// Varies holds the meta keys in which the runs differ and which may be settings.
	Varies Map[[]Value] `json:"varies,omitempty"`
	Flags  []Flag       `json:"flags,omitempty"`
	// Roles says what some keys of Config and Meta mean.
	Roles Roles `json:"roles,omitempty"`
	// Meta holds the settings and circumstances outside Config that all the runs share.
	Meta Fields `json:"meta,omitempty"`
	// NamePattern is that of the runs.
	NamePattern string `json:"name_pattern,omitempty"`
	// Exact lists the metrics that have no noise.
	Exact []string `json:"exact,omitempty"`
	// Grouping is nil if the config is the runs' own.
	Grouping *Grouping `json:"grouping,omitempty"`
	// Values has N values for each metric, NaN where a run lacks it.
	Values Map[Series] `json:"values"`
}

func (g *Group) fields(o jsoncodec.Object) {
	fieldsCodec.Field(o, "config", &g.Config)
	stringCodec.Optional(o, "axis", &g.Axis)
	stringCodec.Optional(o, "axis_note", &g.AxisNote)
	intCodec.Field(o, "n", &g.N)
	runRefListCodec.Optional(o, "runs", &g.Runs)
	boolCodec.Optional(o, "ordered", &g.Ordered)
	stringMapCodec.Optional(o, "units", &g.Units)
	stringMapCodec.Optional(o, "better", &g.Better)
	stringListCodec.Optional(o, "ungraded", &g.Ungraded)
	valueListMapCodec.Optional(o, "varies", &g.Varies)
	flagListCodec.Optional(o, "flags", &g.Flags)
	stringMapCodec.Optional(o, "roles", &g.Roles)
	fieldsCodec.Optional(o, "meta", &g.Meta)
	stringCodec.Optional(o, "name_pattern", &g.NamePattern)
	stringListCodec.Optional(o, "exact", &g.Exact)
	groupingPointerCodec.Optional(o, "grouping", &g.Grouping)
	seriesMapCodec.Field(o, "values", &g.Values)
}

// Kind returns "group".
func (*Group) Kind() string { return "group" }
