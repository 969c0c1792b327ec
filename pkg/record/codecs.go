package record

import "bx/pkg/internal/base/jsoncodec"

// Each struct of this package has a method named fields, which lists its fields in the
// order in which they are written. That one list serves both Decode and Append.
//
// To add a field, give it a json tag and a line in that method, with the codec of its
// type from this file: Optional if the tag says omitempty, and otherwise Field. The
// tags serve users of encoding/json, and a test checks that the two ways agree.

// These are the codecs of Go's own types.
var (
	stringCodec = jsoncodec.String
	intCodec    = jsoncodec.Int
	floatCodec  = jsoncodec.Float
	boolCodec   = jsoncodec.Bool

	stringPointerCodec = jsoncodec.Pointer(stringCodec)
	boolPointerCodec   = jsoncodec.Pointer(boolCodec)
	floatPointerCodec  = jsoncodec.Pointer(floatCodec)
	stringListCodec    = jsoncodec.List(stringCodec)
	floatListCodec     = jsoncodec.List(floatCodec)
)

// These are the codecs of the types that have a JSON form of their own.
var (
	valueCodec = &jsoncodec.Codec[Value]{
		Read:    func(r *jsoncodec.Reader, into *Value) { *into = readValue(r) },
		Write:   func(w *jsoncodec.Writer, v *Value) { writeValue(w, *v) },
		IsEmpty: (*Value).Absent,
	}
	seriesCodec = &jsoncodec.Codec[Series]{
		Read:    func(r *jsoncodec.Reader, into *Series) { *into = readSeries(r) },
		Write:   func(w *jsoncodec.Writer, s *Series) { writeSeries(w, *s) },
		IsEmpty: func(s *Series) bool { return len(*s) == 0 },
	}
	intervalCodec        = &jsoncodec.Codec[Interval]{Read: readInterval, Write: writeInterval}
	intervalPointerCodec = jsoncodec.Pointer(intervalCodec)
)

// These are the codecs of each kind of [Map].
var (
	fieldsCodec       = mapCodec(readValue, writeValue)
	floatMapCodec     = mapCodec(readAnyNumber, (*jsoncodec.Writer).FloatOrNull)
	stringMapCodec    = mapCodec(readAnyText, (*jsoncodec.Writer).Text)
	intMapCodec       = mapCodec((*jsoncodec.Reader).Int, (*jsoncodec.Writer).Int)
	seriesMapCodec    = mapCodec(readSeries, writeSeries)
	valueListMapCodec = mapCodec(valueCodec.ReadList, valueCodec.WriteList)
)

// These are the codecs of the structs inside records.
var (
	bestPointerCodec       = jsoncodec.Pointer(jsoncodec.Struct((*Best).fields))
	burstsCodec            = jsoncodec.Struct((*Bursts).fields)
	curvePointerCodec      = jsoncodec.Pointer(jsoncodec.Struct((*Curve).fields))
	droppedListCodec       = jsoncodec.List(jsoncodec.Struct((*Dropped).fields))
	excludedPointListCodec = jsoncodec.List(jsoncodec.Struct((*ExcludedPoint).fields))
	fitPointListCodec      = jsoncodec.List(jsoncodec.Struct((*FitPoint).fields))
	flagListCodec          = jsoncodec.List(jsoncodec.Struct((*Flag).fields))
	limitListCodec         = jsoncodec.List(jsoncodec.Struct((*Limit).fields))
	momentsCodec           = jsoncodec.Struct((*Moments).fields)
	overallPointerCodec    = jsoncodec.Pointer(jsoncodec.Struct((*Overall).fields))
	peakPointerCodec       = jsoncodec.Pointer(jsoncodec.Struct((*Peak).fields))
	runsNeededPointerCodec = jsoncodec.Pointer(jsoncodec.Struct((*RunsNeeded).fields))
	stepPointerCodec       = jsoncodec.Pointer(jsoncodec.Struct((*Step).fields))
)

// marshal is the body of a MarshalJSON method.
func marshal[T any](codec *jsoncodec.Codec[T], value T) ([]byte, error) {
	return jsoncodec.Append(nil, func(w *jsoncodec.Writer) { codec.Write(w, &value) })
}

// unmarshal is the body of an UnmarshalJSON method.
func unmarshal[T any](codec *jsoncodec.Codec[T], data []byte, into *T) error {
	return jsoncodec.Parse(string(data), func(r *jsoncodec.Reader) { codec.Read(r, into) })
}
