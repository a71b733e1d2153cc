"""Print an element tree as React or Vue components."""
