"""Element types. The oracle holds every float as a float64, and every integer as a sign-extended int64."""
import dataclasses

import numpy as np


@dataclasses.dataclass(frozen=True)
class Element:
    name: str
    bits: int
    precision: int = 0  # The bits of a float's significand.

    def __str__(self):
        return self.name

    @property
    def is_float(self):
        return self.precision > 0

    @property
    def limit(self):
        """Whole numbers up to this are exact in a float type, and their sums are exact in the oracle."""
        return 2.0 ** min(self.precision, 52)

    @property
    def least(self):
        return -(1 << (self.bits - 1))

    def wrap(self, data):
        spare = np.int64(64 - self.bits)
        return np.asarray((np.asarray(data).astype(np.int64) << spare) >> spare)

    def unsigned(self, data):
        return np.asarray(np.asarray(data).astype(np.uint64) & np.uint64((1 << self.bits) - 1))

    def convert(self, data):
        return np.asarray(data, np.float64) if self.is_float else self.wrap(data)

    def encode(self, data):
        """The array as the C interface holds it."""
        if self == BF16:
            return np.asarray(data.astype(np.float32).view(np.uint32) >> np.uint32(16)).astype(np.uint16)
        if self == I1:
            return np.asarray(data != 0).astype(np.uint8)
        return data.astype(f"{'f' if self.is_float else 'i'}{self.bits // 8}")

    def decode(self, array):
        if self == BF16:
            array = np.asarray(array.astype(np.uint32) << np.uint32(16)).view(np.float32)
        # A bool that is neither 0 nor 1 must not pass for one.
        return -array.astype(np.int64) if self == I1 else self.convert(array)

    def literal(self, data):
        if np.ndim(data):
            return "[" + ", ".join(self.literal(part) for part in data) + "]"
        if not self.is_float:
            return ("true" if data else "false") if self == I1 else str(int(data))
        if np.isfinite(data):
            return f"{float(data):.1f}"
        return f"0x{int(self.encode(np.asarray(data)).view(f'u{self.bits // 8}')):X}"

    def draw(self, rng, shape):
        """Mostly small numbers. NaN and infinities are few, or they would swamp every sum."""
        source = np.random.default_rng(rng.getrandbits(64))
        if self.is_float:
            most = rng.choice([1, 2, 2, 3, 3, 3, 9, 9, 100, min(int(self.limit), 60000)])
            edges = [np.nan, np.inf, -np.inf, -0.0]
        else:
            most = rng.choice([3, 9, 200, 2 ** 63 - 1, 2 ** 63 - 1])
            edges = [self.least, -self.least - 1, -1, 0]
        data = self.convert(source.integers(-most, most, shape, endpoint=True))
        if data.size and rng.random() < (0.4 if data.size > 3 else 0.1):
            for _ in range(rng.choice([1, 2, 4, 1 + data.size // 30])):
                data.flat[source.integers(data.size)] = edges[source.integers(4)]
        return data


def integer(bits):
    return Element(f"i{bits}", bits)


F16, BF16 = Element("f16", 16, 11), Element("bf16", 16, 8)
F32, F64 = Element("f32", 32, 24), Element("f64", 64, 53)
I1, I8, I16, I32, I64 = map(integer, [1, 8, 16, 32, 64])
INDEX = Element("index", 64)

FLOATS = [F16, BF16, F32, F64]
# What the C interface can pass.
PASSABLE = FLOATS + [I1, I8, I16, I32, I64, INDEX]


def draw_element(rng, odd=0.0):
    """A passable type or, with the chance `odd`, an integer of any width."""
    if rng.random() < odd:
        return integer(rng.choice([2, 4, 4, 24, rng.randint(2, 63), rng.randint(2, 63)]))
    return rng.choice(PASSABLE + [F32] * 5 + [I8, I32])
