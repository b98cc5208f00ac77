int offset(void) { return BASE; }
