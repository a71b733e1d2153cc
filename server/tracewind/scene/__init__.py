"""See: from a Design to the flat facts of a Scene."""
