"""Loading the catalogs from disk, beside parsing the same Magic file into memory and no more.

Run it as `python -m benchmarks.catalog`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PARSE = "import gzip, json, sys; cards = [json.loads(line) for line in gzip.open(sys.argv[1])]"


def measure(label, *arguments, **environ):
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], env=os.environ | environ)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    print(f"{label}: {time.perf_counter() - start:.1f} s, peak {usage.ru_maxrss / 1000:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=Path, default=Path("../shared/cards"))
    folder = parser.parse_args().cards
    measure("Parsing alone", "-c", PARSE, folder / "default-cards.jsonl.gz")
    with tempfile.TemporaryDirectory() as home:
        update = ("-m", "bot", "cards", "update", "--from", folder)
        measure("deckwise cards update", *update, DECKWISE_HOME=home)
