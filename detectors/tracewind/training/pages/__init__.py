"""The data engine: render pages, and read their labels from the DOM."""
