package generic

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

const (
	// maxPlainDepth is the nesting beyond which an object needs a part for results to be taken for a run.
	maxPlainDepth = 3
	// itemsToSample is how many objects of a list are looked at for measurements.
	itemsToSample = 8
)

// readOneRun reads a file that is one object as one run, if its shape allows that.
func (r *jsonReader) readOneRun(doc jsondoc.Node) error {
	cells := plain.Flatten(nil, "", doc)
	objectLists := lists.Filter(cells, isObjectList)
	isShallow := depthOf(doc) <= maxPlainDepth
	resultList := slices.IndexFunc(objectLists, r.listsMeasurements)

	// Beside a list of results, a summary may do no more than count them.
	isMeasured := slices.ContainsFunc(cells, r.converter.IsMeasurement)
	isRun := r.converter.HasResults(cells) && (resultList < 0 || isMeasured)
	hasSettings := r.converter.HasSettings(cells)
	hasFailed := r.converter.SaysFailed(cells)

	switch {
	case hasSettings && !hasFailed && r.hasEmptyResults(doc, cells):
		return r.skipResult("its part for results is empty; did its benchmark finish?")
	case len(objectLists) == 0 && isShallow:
		return r.readShallow(cells)
	case r.describesOtherFiles(doc):
		return scan.NotResult("it describes other files, or what is expected of them")
	case isRun, hasSettings && hasFailed:
		return r.readNested(cells, objectLists)
	case resultList >= 0:
		return r.skipResult(eachAdvice(objectLists[resultList].Key))
	case len(objectLists) > 0 && isMeasured:
		return r.skipResult("it is JSON of no known format; choose from it with --metric NAME=PATH")
	case len(objectLists) > 0:
		return scan.NotResult("it is JSON of no known format, and its lists seem to hold no measurements; " +
			"if they do, name them with --each PATH and --metric NAME=PATH")
	case r.in.File.Named:
		return r.emitCells(cells)
	}

	const why = "it is deeply nested JSON of no known format; choose from it with --metric NAME=PATH"
	if isMeasured {
		return r.skipResult(why)
	}
	return scan.NotResult(why)
}

// hasEmptyResults finds an object that has a place for its results, and none there or elsewhere.
func (r *jsonReader) hasEmptyResults(doc jsondoc.Node, cells []plain.Cell) bool {
	if r.in.Forced || slices.ContainsFunc(cells, r.converter.MayBeMeasurement) {
		return false
	}

	return slices.ContainsFunc([]string{"metrics", "results", "stats"}, func(key string) bool {
		return doc.Has(key) && slices.Contains([]string{"", "{}", "[]"}, doc.Get(key).Text())
	})
}

func eachAdvice(path string) string {
	return "it is JSON of no known format; to read its list of records, give --each " + phrase.ShellWord(path)
}

// readShallow reads an object of few levels. One whose only measurements are lists is not passed over in silence.
func (r *jsonReader) readShallow(cells []plain.Cell) error {
	err := r.emitCells(cells)
	if err == nil {
		return nil
	}

	for _, cell := range cells {
		isNumberList := strings.HasPrefix(cell.Text, "[") && jsondoc.Parse(cell.Text).Get("0").IsNumber()
		if isNumberList && r.converter.IsMeasurement(plain.Cell{Key: cell.Key, IsNumber: true}) {
			return r.skipResult("its measurements are lists; to read one, give --metric " + phrase.ShellWord(cell.Key))
		}
	}
	return err
}

// readNested reads an object that has a part for results, however deep it is.
func (r *jsonReader) readNested(cells, objectLists []plain.Cell) error {
	for _, list := range lists.Filter(objectLists, r.listsMeasurements) {
		r.in.Sink.Note("the lists named " + list.Key + " are not read; for a run of each element, give --each " +
			phrase.ShellWord(list.Key))
	}

	var own, details []plain.Cell
	for _, cell := range cells {
		isList := isObjectList(cell)
		switch {
		case isList && r.listsMeasurements(cell):
			continue
		case isList, r.converter.IsCircumstance(cell.Key) && !r.converter.IsDeclared(cell.Key):
			details = append(details, cell)
		default:
			own = append(own, cell)
		}
	}

	run, err := r.newRun(own)
	if err != nil {
		return err
	}
	r.addDetails(run, details)
	configureLoad(run)
	r.in.Emit(run)
	return nil
}

// configureLoad makes config of the load that was offered. Text such as a variant's name
// often keeps the runs of a sweep apart already, and the load would then stay in the meta.
func configureLoad(run *record.Run) {
	for _, role := range run.Roles {
		if value, inMeta := run.Meta.Lookup(role.Key); inMeta && role.Value == record.RoleLoad {
			run.Config.Set(role.Key, value)
			run.Meta = run.Meta.Without(role.Key)
			run.Axis = cmp.Or(run.Axis, role.Key)
		}
	}
}

// addDetails puts cells into a run's meta. A list that describes no circumstance is a setting.
func (r *jsonReader) addDetails(run *record.Run, details []plain.Cell) {
	for _, cell := range details {
		run.Meta.Set(cell.Key, record.Infer(cell.Text))
		if !r.converter.IsCircumstance(cell.Key) {
			run.Roles.Set(cell.Key, record.RoleSetting)
		}
	}
}

// skipResult passes over a file that looks like a result. The problem keeps that in every report.
func (r *jsonReader) skipResult(why string) error {
	r.in.Sink.Record(&record.Problem{Source: r.in.File.Name, Message: why, Skipped: true})
	return scan.NotResult(why)
}

func isObjectList(cell plain.Cell) bool {
	return strings.HasPrefix(cell.Text, "[{") && strings.HasSuffix(cell.Text, "]")
}

// runListName matches the key of a list in which less evidence of a measurement will do.
var runListName = parse.NewPattern(`(?i)(?:^|[._])(?:results|runs|trials|benchmarks|iterations|repeats|samples)$`)

// listsMeasurements reports whether the objects of a list, or of the lists within them, look like results.
func (r *jsonReader) listsMeasurements(list plain.Cell) bool {
	isMeasurement := r.converter.IsMeasurement
	if runListName().MatchString(list.Key) {
		isMeasurement = r.converter.MayBeMeasurement
	}

	items := jsondoc.Parse(list.Text).Items()
	for _, item := range items[:min(len(items), itemsToSample)] {
		for _, cell := range plain.Flatten(nil, list.Key+".", item) {
			if isMeasurement(cell) || (isObjectList(cell) && r.listsMeasurements(cell)) {
				return true
			}
		}
	}
	return false
}

// depthOf returns how deep objects nest, which is 1 for a flat one.
func depthOf(object jsondoc.Node) int {
	depth := 0
	for _, value := range object.Members() {
		if value.IsObject() {
			depth = max(depth, depthOf(value))
		}
	}
	return depth + 1
}
