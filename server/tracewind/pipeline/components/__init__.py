"""Show React and Vue files as one HTML text, and write changes to that text back into them."""
