"""Run in a process of its own, since importing ultralytics patches Pillow and OpenCV for everyone.

python other_runtimes.py RUN TILE.npy DESIGN

Prints torch's boxes in the tile, then what `tracewind detect` finds in the design with the YOLO's checkpoint.
Exports that checkpoint as ultralytics itself does.
"""

import json
import sys
from pathlib import Path

import numpy as np
import torch

from tracewind.cli.app import app
from tracewind.detectors.pytorch import load_checkpoint

sys.addaudithook(lambda event, what: event in ("socket.connect", "socket.getaddrinfo") and print("NETWORK", what))
run, tile = Path(sys.argv[1]), np.load(sys.argv[2])
image = torch.from_numpy(tile).permute(2, 0, 1)[None] / 255
rows = {}
for name in ("yolo", "detr", "regions"):
    with torch.no_grad():
        output = load_checkpoint(run / name / "log/weights/last.pt")(image)[0][0]
    if name == "yolo":
        rows[name] = [[*row[:4], score, label] for row in output.T.tolist() for label, score in enumerate(row[4:])]
    else:
        rows[name] = (output * torch.tensor([*tile.shape[1::-1] * 2, 1, 1])).tolist()

from ultralytics import YOLO  # noqa: E402 - only once loading a checkpoint has turned its downloads off

checkpoint = run / "yolo/log/weights/last.pt"
YOLO(checkpoint).export(format="onnx", imgsz=640, simplify=False)
print(json.dumps({name: [row for row in own if row[4] > 0.01] for name, own in rows.items()}))
app(["detect", sys.argv[3], "--json", "--weights", str(checkpoint)])
