#!/bin/sh
# Lowers a test program on standard input for mlir-runner. It uses none of Baton, and no canonicalization.
exec mlir-opt --one-shot-bufferize=bufferize-function-boundaries \
  --convert-linalg-to-loops --scf-forall-to-for --convert-vector-to-scf=full-unroll \
  --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-vector-to-llvm \
  --convert-to-llvm --reconcile-unrealized-casts
