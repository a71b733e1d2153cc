"""Say what Tailwind's own classes and the page's tokens say, in the terms of a project's theme."""
