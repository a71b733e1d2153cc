"""Where Tracewind keeps what can be made again."""

import os
from pathlib import Path

from platformdirs import user_cache_path

FOLDER_VARIABLE = "TRACEWIND_CACHE"


def cache_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or user_cache_path("tracewind", False))
