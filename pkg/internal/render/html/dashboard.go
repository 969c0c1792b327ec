package html

import (
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A dashboard is the data of the page's script, which gets it as JSON and unpacks it in script/data.js.
// What many rows share is written once and referred to by its index, which keeps a large page small.
type dashboard struct {
	Keys    []key    `json:"keys"`
	Configs []config `json:"configs"`
	Rows    []row    `json:"rows"`
	// Leading names the metrics that come first in the table and the charts.
	Leading []string `json:"leading"`
	// Units describes each unit that a row names.
	Units map[string]unitSize `json:"units"`
	// Texts holds the names of files, the notes on rows, and the circumstances of configurations.
	Texts []string `json:"texts"`
	// Limits are the CVs that part the grades.
	Limits []float64 `json:"limits"`

	// textIndexes finds a text in Texts.
	textIndexes map[string]int
}

// A key is a key of some configurations, with its different values in natural order.
type key struct {
	Name   string  `json:"name"`
	Values []value `json:"values"`
	// Peers says that the values name peers, such as ranks, which no line should join.
	Peers bool `json:"peers,omitempty"`

	// valueIndexes finds the text of a value in Values.
	valueIndexes map[string]int
}

// A value is one value of a key.
type value struct {
	Text string `json:"text"`
	// Label is set if reports show the value shortened, as they do a path.
	Label string `json:"label,omitempty"`
	// Number is set if the value is a finite number.
	Number *float64 `json:"number,omitempty"`
}

// A config is one configuration.
type config struct {
	// Settings are pairs of indexes: into the dashboard's Keys, and into that key's Values.
	Settings [][2]int `json:"settings"`
	Axis     string   `json:"axis,omitempty"`
	// Family is the same for the configurations of one kind of benchmark.
	Family int `json:"family"`
	// Meta is the index of a text that tells what else its runs share.
	Meta int `json:"meta"`
}

func newDashboard(points []*dataset.Point, limits []float64) *dashboard {
	d := &dashboard{
		Keys:        []key{},
		Leading:     append([]string{}, dataset.Leading(dataset.StatsOf(points))...),
		Units:       map[string]unitSize{},
		Limits:      limits,
		textIndexes: map[string]int{},
	}

	configs := lists.Map(points, func(p *dataset.Point) record.Fields { return p.Config })
	roles := settings.MergeRoles(points, (*dataset.Point).Roles)
	shortened := settings.Label(configs, roles).Short

	keyIndexes := map[string]int{}
	table := settings.NewTable(configs)
	roleOf := settings.Indexed(roles)
	for i, name := range settings.Keys(configs) {
		keyIndexes[name] = i
		k := newKey(name, table.Values(name))
		k.Peers = roleOf.Get(name) == record.RolePeer
		d.Keys = append(d.Keys, k)
	}
	for i, config := range configs {
		d.addLabels(config, shortened[i], keyIndexes)
	}

	families := familyIndexes(points)
	for i, point := range points {
		c := d.newConfig(point, keyIndexes)
		c.Family = families[point]
		d.Configs = append(d.Configs, c)

		for _, stat := range point.Stats {
			d.Rows = append(d.Rows, d.newRow(i, stat))
		}
	}
	return d
}

func familyIndexes(points []*dataset.Point) map[*dataset.Point]int {
	indexes := map[*dataset.Point]int{}
	for i, family := range dataset.Families(points) {
		for _, point := range family {
			indexes[point] = i
		}
	}
	return indexes
}

// newKey lists the different ones of the values that a key is given.
func newKey(name string, given []record.Value) key {
	k := key{Name: name, Values: []value{}, valueIndexes: map[string]int{}}
	for i, distinct := range settings.Distinct(given) {
		v := value{Text: distinct.String()}
		number, isNumber := distinct.Float()
		if isNumber {
			v.Number = record.Finite(number)
		}

		k.Values = append(k.Values, v)
		k.valueIndexes[v.Text] = i
	}
	return k
}

// addLabels notes the values that are shorter in the shortened form of a configuration.
func (d *dashboard) addLabels(config, shortened record.Fields, keyIndexes map[string]int) {
	labels := settings.Indexed(shortened)
	for _, field := range config {
		text := field.Value.String()
		label := labels.Get(field.Key).String()
		if label != "" && label != text {
			k := d.Keys[keyIndexes[field.Key]]
			k.Values[k.valueIndexes[text]].Label = label
		}
	}
}

func (d *dashboard) newConfig(point *dataset.Point, keyIndexes map[string]int) config {
	c := config{Settings: [][2]int{}, Axis: point.Axis()}
	for _, field := range point.Config {
		keyIndex := keyIndexes[field.Key]
		valueIndex, given := d.Keys[keyIndex].valueIndexes[field.Value.String()]
		if given {
			c.Settings = append(c.Settings, [2]int{keyIndex, valueIndex})
		}
	}

	described := ""
	if meta := point.Stats[0].Meta; len(meta) > 0 {
		described = settings.Describe(meta)
	}
	c.Meta = d.textIndex(described)
	return c
}

// textIndex returns the index of a text in Texts, to which it adds a new one.
func (d *dashboard) textIndex(text string) int {
	index, known := d.textIndexes[text]
	if !known {
		index = len(d.Texts)
		d.textIndexes[text] = index
		d.Texts = append(d.Texts, text)
	}
	return index
}
