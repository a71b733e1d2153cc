import base64
import io

import pytest
from PIL import Image

from buffers import Buffer
from example_page import record_of
from robust.exports import page, saved

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_page_of_a_pdf_is_copied_in_and_previewed(site_editor, site, tmp_path):
    cover, second = Image.new("RGB", (300, 200)), page(size=(640, 320)).convert("RGB")
    deck = saved(tmp_path, cover, "Deck.bin", format="PDF", save_all=True, append_images=[second])
    output = site / "new.html"
    await site_editor.execute("tracewind.generate", {"design": deck.as_uri(), "output": output.as_uri(), "page": 2})
    record = record_of(site, "new")
    assert (record.designs[0].path, record.designs[0].page) == ("new.designs/deck.pdf", 2)

    output.write_bytes(record.page_text.encode())
    (design,) = (await Buffer(site_editor, output).ask("preview"))["link"]["designs"]
    picture = Image.open(io.BytesIO(base64.b64decode(design["picture"].partition(",")[2])))
    assert picture.size == (design["width"], design["height"]) == (640, 320)
