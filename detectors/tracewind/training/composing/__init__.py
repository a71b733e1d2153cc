"""Pages made up at random, for the kinds of design that open packages lack."""
