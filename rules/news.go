package rules

// News reports whether the event belongs in a session's summary: the whole table may see it, and it is no mere roll.
func (e Event) News() bool { return e.Audience == WholeTable && e.Kind != Rolled }
