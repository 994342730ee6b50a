#!/usr/bin/env python3
"""Tunes dense_knobs.mlir exhaustively, with `baton tune` and with the stock loop, in turn.

Baton's time is that of the whole command: the reference, each check and the finals. The stock loop checks nothing.
"""
import argparse
import statistics
import sys
import time

import tuner

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--repeats", type=int, default=3)
repeats = parser.parse_args().repeats
payload = tuner.write_payload("dense 128 3072 768")
stock, baton = [], []
for _ in range(repeats):
    seconds, gflops = tuner.capture(sys.executable, tuner.HERE / "stock_loop.py").split()[-2:]
    stock.append(float(seconds))
    start = time.monotonic()
    result = tuner.tune(payload, "-s", tuner.HERE / "dense_knobs.mlir", "--strategy=exhaustive")
    baton.append(time.monotonic() - start)
    print(f"stock {seconds} s, best {gflops} GFLOP/s; baton {baton[-1]:.2f} s, "
          f"best {2 * 128 * 3072 * 768 / result['seconds'] / 1e9:.0f} GFLOP/s, {result['outcomes']}", flush=True)
print(f"pace: {statistics.median(stock) / statistics.median(baton):.2f}x the stock loop's")
