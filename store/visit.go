package store

import "reflect"

// visit calls found for every V anywhere inside a record, so that a field added to a record is never overlooked.
func visit[V, T any](record *T, found func(*V)) {
	wanted := reflect.TypeFor[V]()
	var walk func(reflect.Value)
	walk = func(value reflect.Value) {
		switch kind := value.Kind(); {
		case !value.CanSet(): // unexported, or behind a nil pointer
		case value.Type() == wanted:
			v, _ := reflect.TypeAssert[*V](value.Addr())
			found(v)
		case kind == reflect.Pointer:
			walk(value.Elem())
		case kind == reflect.Struct:
			for i := range value.NumField() {
				walk(value.Field(i))
			}
		case kind == reflect.Slice:
			for i := range value.Len() {
				walk(value.Index(i))
			}
		}
	}
	walk(reflect.ValueOf(record).Elem())
}
