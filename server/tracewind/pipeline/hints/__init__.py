"""What a generated page still needs from its user. A file for each kind, which reads the page as it stands now."""
