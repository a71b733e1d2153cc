"""Read what the workspace around a page offers. Nothing in it is executed, and nothing outside it is read."""
