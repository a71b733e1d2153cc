"""Finding surfaces and pictures in a design whose text was painted out."""
