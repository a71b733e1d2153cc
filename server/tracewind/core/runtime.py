"""Load a model into the one ONNX runtime that the OCR and the detectors share."""

import os
from functools import cache
from pathlib import Path
from typing import Any

ERRORS_ONLY = 3
# Bytes of address space, which take memory only once used. In one piece, it serves inputs of any shape without gaps.
FIRST_ARENA = 512 * 2**20


def open_session(model: Path | bytes, threads: int) -> Any:
    onnxruntime = _runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = ERRORS_ONLY
    options.enable_mem_pattern = False  # Every input has another shape.
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # Other work needs the cores next.
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


@cache
def _runtime() -> Any:
    """With one arena: the models take turns, so together they need no more memory than the hungriest."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    kind, memory = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    arena = onnxruntime.OrtArenaCfg({"initial_chunk_size_bytes": FIRST_ARENA})
    onnxruntime.create_and_register_allocator(onnxruntime.OrtMemoryInfo("Cpu", kind, 0, memory), arena)
    return onnxruntime
