"""A page's phone design: choosing it, pairing it with the desktop design, and keeping what it gave."""
