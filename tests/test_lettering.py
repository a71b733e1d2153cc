import pytest

from tracewind.align.lettering import texts_by_look
from tracewind.align.markup import parse
from tracewind.core.bundled import families
from tracewind.core.page import Face


@pytest.mark.parametrize(
    ("source", "looks"),
    [
        ('<div class="font-display font-bold"><p class="font-light">a</p></div>', {("display", 300, False)}),
        ('<p class="italic">a <b class="not-italic">b</b></p>', {("sans", 400, True), ("sans", 700, False)}),
        ('<th class="font-medium! hover:font-black">a</th>', {("sans", 500, False), ("sans", 900, False)}),
        ('<title>a</title><p class="font-bold"><!-- b --></p><script>c</script>', set()),
    ],
)
def test_a_text_inherits_what_its_own_classes_do_not_set(source, looks):
    assert set(texts_by_look([parse(source)], ["sans", "display"])) == looks


@pytest.mark.parametrize(
    ("family", "wanted", "nearest"),
    [("lato", (800, False), (900, False)), ("lato", (600, True), (700, True)), ("oswald", (100, True), (300, False))],
)
def test_a_face_that_is_not_bundled_gives_way_to_the_nearest(family, wanted, nearest):
    assert families()[family].nearest_face(wanted[0], italic=wanted[1]) == Face(family, *nearest)
