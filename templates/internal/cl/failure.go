package cl

func (c *call) failure(cause error) error {
	if _, ok := cause.(*LoadError); ok { //nolint:errorlint // only a bare one would say "cl:" twice
		return cause
	}
	err := &CallError{Function: c.fn.name, Err: cause}
	if c.isQuery {
		err.Query = formatEnum(uint64(c.query), c.fn.queries)
	}
	return err
}
