"""Jobs that run an engine and then draw its chart. They stand above both."""
