"""Tell the page in a screenshot from the window around it."""
