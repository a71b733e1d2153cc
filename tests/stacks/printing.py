from pathlib import Path

from tracewind.pipeline.stacks.reading import elements_of
from tracewind.writers.stacks.components import section_files

SAMPLER = Path(__file__).with_name("sampler.html").read_text()


def printed(html, kit):
    (section,) = elements_of(html)
    return section_files(section, kit)
