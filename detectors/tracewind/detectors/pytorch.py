"""Turn an ultralytics checkpoint into ONNX. The only part of inference that needs the `train` extra."""

import io
import json
import os
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tracewind.core.errors import TracewindError

OPSET = 17
USUAL_SIDE = 640  # Pixels; what ultralytics trains at unless told.


def require_ultralytics() -> None:
    """Call this before importing it: it reads these variables once, and would otherwise report use and download."""
    if not all(map(find_spec, ("torch", "ultralytics", "onnx"))):
        raise TracewindError("This needs PyTorch and ultralytics. Install Tracewind with its `train` extra.")
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0")


def load_checkpoint(path: Path) -> Any:
    """Unpickles the file, which runs whatever code it holds: only for a file that the user named."""
    require_ultralytics()
    import torch

    try:
        checkpoint = torch.load(path, map_location="cpu", weights_only=False)
        return (checkpoint.get("ema") or checkpoint["model"]).float().eval()
    except Exception as error:  # Unpickling can raise anything.
        raise TracewindError(f"{path} is not an ultralytics checkpoint. Name a detection model's .pt.") from error


def checkpoint_as_onnx(path: Path) -> bytes:
    """Layers stay unfused and named, so that training can start from the file. The runtime fuses them."""
    model = load_checkpoint(path)
    import onnx
    import torch

    head = model.model[-1]
    kind = type(head).__name__
    if not kind.endswith(("Detect", "RTDETRDecoder")):
        raise TracewindError(f"{path} is a {kind} model. Name one that detects boxes.")
    # `tracewind train` notes in the network how it looks at a page.
    side = dict(model.args).get("imgsz", USUAL_SIDE) if hasattr(model, "args") else USUAL_SIDE
    tile, views = model.yaml.get("tile", (side, side)), model.yaml.get("views", [{}])
    any_size = kind != "RTDETRDecoder"
    head.export, head.format, head.dynamic = True, "onnx", any_size
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # The tracer warns of every Python branch.
        torch.onnx.export(
            model,
            (torch.zeros(1, 3, tile[1], tile[0]),),
            written,  # type: ignore[arg-type, unused-ignore]
            input_names=["images"],
            output_names=["output0"],
            dynamic_axes={"images": {2: "height", 3: "width"}, "output0": {2: "anchors"}} if any_size else None,
            opset_version=OPSET,
            do_constant_folding=False,
            dynamo=False,
        )
    graph = onnx.load_from_string(written.getvalue())
    for node in graph.graph.node:
        node.doc_string = ""  # Tracebacks, with the trainer's own paths.
    facts = {"names": repr(dict(model.names)), "head": kind, "end2end": str(getattr(head, "end2end", False))}
    onnx.helper.set_model_props(graph, facts | {"views": json.dumps(views), "license": "AGPL-3.0"})
    return bytes(graph.SerializeToString())
