package cli

// ShowsProgress reports whether [Context.Progress] shows anything, for a command whose status is costly to work out.
func (c *Context) ShowsProgress() bool { return isTerminal(c.Err) }
