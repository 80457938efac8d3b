"""Measure every speed target, each as a ratio within this run: `python -m benchmarks [PART]...`."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from benchmarks import batch, commands, explaining, kernel_check, notebooks, server, single_checks, term
from benchmarks.timing import CORES, ENVIRONMENT

PARTS = {
    "race": batch.race,
    "suites": batch.other_suites,
    "unforked": batch.without_fork,
    "bundled": batch.bundled_suites,
    "explaining": explaining.cost,
    "notebooks": notebooks.race,
    "kernel": kernel_check.checks,
    "scale": batch.scale,
    "commands": commands.start_up,
    "first": single_checks.first_check,
    "saves": single_checks.saves,
    "server": server.rush,
    "term": term.term,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}. Default: all.")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"{CORES} cores, Python {platform.python_version()}, load {os.getloadavg()[0]:.1f}\n")
    print("| measure | figures | ratio | target | met |\n|---|---|---|---|---|")
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            ENVIRONMENT["XDG_CACHE_HOME"] = f"{scratch}/cache"  # each part starts with nothing remembered
            for row in PARTS[name](Path(scratch)):
                print(row, flush=True)


main()
