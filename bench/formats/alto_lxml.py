"""The peer for alto.ts: reads every word and box of a folder of ALTO files with lxml, on every core.

Prints each file's number of words and, with --digest, a hash of the words and their boxes.
"""

import hashlib
import sys
from multiprocessing import Pool
from pathlib import Path

from lxml import etree


def read(path):
    words = [
        (s.get("CONTENT"), float(s.get("HPOS", 0)), float(s.get("VPOS", 0)), float(s.get("WIDTH", 0)), float(s.get("HEIGHT", 0)))
        for s in etree.parse(str(path)).iter("{*}String")
    ]
    return f"{path.name} {digest(words) if '--digest' in sys.argv else len(words)}"


def digest(words):
    """Leaves out empty words and turns boxes of negative size the right way round, as Gleaner does."""
    lines = [
        " ".join([text.strip(), *(str(int(n * 10)) for n in (min(x, x + w), min(y, y + h), abs(w), abs(h)))])
        for text, x, y, w, h in words
        if text.strip()
    ]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


if __name__ == "__main__":
    with Pool() as pool:
        print("\n".join(pool.map(read, sorted(Path(sys.argv[1]).iterdir()), chunksize=8)))
