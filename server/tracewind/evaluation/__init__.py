"""Score generated pages against reference pages, as the Design2Code benchmark does."""
