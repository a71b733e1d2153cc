"""What printing HTML and reading it must agree on."""

INDENT = "  "
VOID_TAGS = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
