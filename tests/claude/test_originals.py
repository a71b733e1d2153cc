from PIL import Image

from originals.conftest import LOGO
from originals.gallery import rasterised
from scripted_model import MARK

from .pages import Home


def test_the_models_markup_keeps_an_original_whose_path_it_never_sees(tracewind, api, design_file):
    (design_file.parent / "secret-brand.svg").write_text(LOGO)
    design, logo = Image.open(design_file), rasterised(LOGO, 96)
    design.paste(logo, (620, 70), logo)
    design.save(design_file)
    home = Home(tracewind, design_file)
    home.generate()
    assert home.text.count(MARK) == len(home.record.sections)
    assert 'src="secret-brand.svg"' in home.text
    assert not any("secret-brand" in asked.part("draft") for asked in api.of("section"))
