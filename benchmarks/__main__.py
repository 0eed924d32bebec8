import argparse
import importlib
import os
from pathlib import Path

os.environ |= {"OMP_NUM_THREADS": "1", "GRADIO_ANALYTICS_ENABLED": "False"}  # peers inherit these

SECTIONS = [
    "translation",
    "training",
    "startup",
    "features",
    "browser",
    "load",
    "streaming",
    "quality",
]

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("--data", type=Path, required=True, help="the corpus folder (docs/data.md)")
parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)} (default: all)")
arguments = parser.parse_args()
for section in arguments.sections or SECTIONS:
    print(f"\n## {section}", flush=True)
    importlib.import_module(f"benchmarks.{section}").run(arguments.data.resolve())
