#!/usr/bin/env python3
"""Prints a model as MLIR, for `baton run` or `baton tune`. It needs only NumPy."""
import argparse
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)  # This folder is a package.
from models import networks, to_mlir  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=networks.describe(),
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("spec", metavar="SPEC", help="for example bert:layers=2,sequence=64")
    try:
        graph = networks.build(parser.parse_args().spec)
    except ValueError as error:
        parser.error(str(error))
    to_mlir.write(graph, sys.stdout)


if __name__ == "__main__":
    main()
