"""Find regions and elements in a design, with the shipped models or the user's own."""
