"""npy.py FOLDER -s SCRIPT"""
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

os.chdir(sys.argv[1])
TYPES = {"f16": "f2", "bf16": "f4", "f32": "f4", "f64": "f8", "i1": "?", "i8": "i1", "i16": "i2", "i32": "i4",
         "i64": "i8", "index": "i8"}


def run(payload, *flags):
    Path("payload.mlir").write_text(payload)
    return subprocess.run(["baton", "run", "payload.mlir", "--time=0", *sys.argv[2:], *flags],
                          capture_output=True, text=True)


def squares(elements):
    types = [f"tensor<?x3x{element}>" for element in elements]
    names = range(len(types))
    body = "".join(f"%r{i} = arith.mul{'f' if 'f' in e else 'i'} %x{i}, %x{i} : {types[i]}\n"
                   for i, e in enumerate(elements))
    return (f"func.func @f({', '.join(f'%x{i}: {types[i]}' for i in names)}) -> ({', '.join(types)}) {{\n{body}"
            f"return {', '.join(f'%r{i}' for i in names)} : {', '.join(types)}\n}}")


values = np.arange(-5, 7).reshape(4, 3)
for number, (element, code) in enumerate(TYPES.items()):
    array = values.astype(np.dtype(code).newbyteorder("<>"[number % 2]))
    np.save(f"é, {element}.npy", np.asfortranarray(array) if number % 3 else array)
done = run(squares(TYPES), *(f"--input=é, {e}.npy" for e in TYPES), *(f"--output={e}.npy" for e in TYPES))
assert done.returncode == 0, done.stderr
for element, code in TYPES.items():
    result = np.load(f"{element}.npy")
    assert result.dtype == code and np.array_equal(result, (values * values).astype(code)), element

# NaN and the infinities must come through, and the other argument stays random.
np.save("special.npy", np.array([[np.nan, -np.inf, 2]], "f4"))
done = run(squares(["f32", "f32"]), "--input=1=special.npy", "--shape=2x3", "--output=a.npy", "--output=b.npy")
assert "yes, but for 1 elements" in done.stdout, done
np.testing.assert_array_equal(np.load("b.npy"), [[np.nan, np.inf, 4]])
for seed, same in (0, True), (1, False):
    run(squares(["f32"]), "--shape=2x3", f"--seed={seed}", "--output=again.npy")
    assert np.array_equal(np.load("again.npy"), np.load("a.npy")) == same

good = Path("f32.npy").read_bytes()
for contents, complaint in [
        (b"", "not a .npy file"), (good[:30], "not a .npy file"), (good[:-1], "needs 48 bytes of data"),
        (good.replace(b"(4, 3,", b"(3, 4,"), "its shape is 3x4"), (good.replace(b"(4,", b"(-4"), "not a .npy file"),
        (good.replace(b"(4, 3, )}" + b" " * 20, b"(9223372036854775807, 3, )}  "), "past the limit"),
        (Path("f64.npy").read_bytes(), "its type is '<f8', not 'f4'")]:
    Path("bad.npy").write_bytes(contents)
    done = run(squares(["f32"]), "--input=bad.npy", "--output=never.npy")
    assert done.returncode == 1 and complaint in done.stderr and not Path("never.npy").exists(), done
