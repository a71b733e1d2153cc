"""Plan: from a Scene to the layout tree."""
