"""The plain data that a JavaScript or TypeScript module exports, read from its syntax. It is never executed."""

from collections.abc import Callable, Mapping
from pathlib import Path

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from tracewind.project.packages import read_text

# None stands for what only running the code could tell.
Data = Mapping[str, "Data"] | list["Data"] | str | None
DEEPEST = 40
LONGEST_LIST = 100
WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")


def syntax_of(path: Path) -> Node:
    dialect = tree_sitter_typescript.language_tsx if path.suffix in (".tsx", ".jsx") else None
    language = Language((dialect or tree_sitter_typescript.language_typescript)())
    return Parser(language).parse(read_text(path).encode()).root_node


class Module:
    def __init__(self, path: Path, required: Callable[[str], Data]) -> None:
        """`required` gives the data of the modules that this one imports."""
        self._required = required
        self._export: Node | None = None
        self._known: dict[str, Data] = {}
        self.bindings: dict[str, Node] = {}
        self.imports: dict[str, str] = {}  # From the local name to the module's.
        for statement in syntax_of(path).named_children:
            self._note(statement)

    @property
    def exported(self) -> Data:
        return self.data(self._export)

    def data(self, node: Node | None, depth: int = 0) -> Data:
        if node is None or depth > DEEPEST:
            return None
        parts, depth = [each for each in node.named_children if each.type != "comment"], depth + 1
        match node.type:
            case "string" | "template_string" if all(each.type != "template_substitution" for each in parts):
                return text_of(node)[1:-1]
            case "number":
                return text_of(node)
            case "identifier" | "shorthand_property_identifier":
                return self._named(text_of(node), depth)
            case "array":
                return [self.data(each, depth) for each in parts[:LONGEST_LIST]]
            case "object":
                return {name: value for each in parts for name, value in self._entries(each, depth).items()}
            case "member_expression" | "subscript_expression" if len(parts) == 2:
                holder, is_member = self.data(parts[0], depth), node.type == "member_expression"
                key = text_of(parts[1]) if is_member else self.data(parts[1], depth)
                return holder.get(key) if isinstance(holder, Mapping) and isinstance(key, str) else None
            case "call_expression" if parts and parts[-1].named_children:
                first = self.data(parts[-1].named_children[0], depth)
                if text_of(parts[0]) == "require" and isinstance(first, str):
                    return self._required(first)
                return first if isinstance(first, Mapping) else None  # Such as defineConfig({...}).
        return self.data(parts[0], depth) if node.type in WRAPPERS and parts else None

    def _entries(self, node: Node, depth: int) -> Mapping[str, Data]:
        if node.type == "pair" and (key := node.child_by_field_name("key")):
            return {text_of(key).strip("\"'"): self.data(node.child_by_field_name("value"), depth)}
        if node.type == "spread_element" and node.named_children:
            spread = self.data(node.named_children[0], depth)
            return spread if isinstance(spread, Mapping) else {}
        return {text_of(node): self.data(node, depth)} if node.type == "shorthand_property_identifier" else {}

    def _named(self, name: str, depth: int) -> Data:
        if name not in self._known:
            self._known[name] = None  # Should it name itself.
            source = self.imports.get(name)
            self._known[name] = self._required(source) if source else self.data(self.bindings.get(name), depth)
        return self._known[name]

    def _note(self, statement: Node) -> None:
        field = statement.child_by_field_name
        match statement.type:
            case "lexical_declaration" | "variable_declaration":
                for each in statement.named_children:
                    name, value = each.child_by_field_name("name"), each.child_by_field_name("value")
                    self.bindings |= {text_of(name): value} if name and value else {}
            case "export_statement" if declaration := field("declaration"):
                self._note(declaration)
            case "export_statement":
                self._export = field("value") or self._export
            case "import_statement" if source := field("source"):
                names = (each for clause in statement.named_children for each in clause.named_children)
                self.imports |= {text_of(each): text_of(source)[1:-1] for each in names if each.type == "identifier"}
            case "expression_statement":
                for each in statement.named_children:
                    target = each.child_by_field_name("left")
                    if target and text_of(target) == "module.exports":
                        self._export = each.child_by_field_name("right")


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")
