package plain

// A history has numbers of its own, so without these keys it would be taken for a plain object.
func init() { recordKeys["history"] = []string{"points", "changes"} }
