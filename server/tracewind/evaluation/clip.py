"""The CLIP score: how alike two pages look to ViT-B/32, with their text painted out."""

import os
from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from tracewind.core.design import Pixels
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.evaluation.blocks import Block

MODEL = "openai/clip-vit-base-patch32"
INPAINT_RADIUS = 3


class Clip:
    def __init__(self) -> None:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        try:
            from transformers import CLIPImageProcessor, CLIPVisionModelWithProjection

            self._prepare = CLIPImageProcessor.from_pretrained(MODEL)
            self._model = CLIPVisionModelWithProjection.from_pretrained(MODEL).requires_grad_(False)
        except ImportError:
            raise TracewindError("CLIP is not measured: it needs `pip install 'tracewind[clip]'`.") from None
        except OSError:
            raise TracewindError(
                f"CLIP is not measured: the model hub did not give {MODEL}. Run this where the hub serves it."
            ) from None

    def similarity(self, first: Image.Image, second: Image.Image) -> float:
        ours, theirs = self._model(**self._prepare([first, second], return_tensors="pt")).image_embeds
        return float(ours @ theirs / ours.norm() / theirs.norm())


def without_text(photo: Pixels, blocks: Sequence[Block]) -> Image.Image:
    """And squeezed to a square, since CLIP would see only the middle of a long page."""
    height, width = photo.shape[:2]
    mask = np.zeros((height, width), np.uint8)
    for block in blocks:
        mask[Box(*np.multiply(block.box, (width, height, width, height))).window] = 255
    painted = cv2.inpaint(photo, mask, INPAINT_RADIUS, cv2.INPAINT_TELEA)
    return Image.fromarray(painted).resize((min(height, width),) * 2, Image.Resampling.LANCZOS)
