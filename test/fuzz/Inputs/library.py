"""Calls a compiled kernel through its C interface, in a child process, and compares it with the oracle."""
import ctypes
import mmap
import os
import signal

import numpy as np

PAGE = mmap.PAGESIZE
GARBAGE = 0xA5
M_PERTURB = -6

libc = ctypes.CDLL(None)
libc.mprotect.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]


class Buffer:
    """An array that touches a guard page at one end, and has guard bytes at the other."""

    def __init__(self, model, at_end):
        size = (model.nbytes // PAGE + 1) * PAGE
        memory = np.frombuffer(mmap.mmap(-1, size + 2 * PAGE), np.uint8)
        for guard in (0, PAGE + size):
            libc.mprotect(memory.ctypes.data + guard, PAGE, 0)
        self.bytes = memory[PAGE:-PAGE]
        self.bytes[:] = GARBAGE
        self.start = size - model.nbytes if at_end else 0
        self.end = self.start + model.nbytes
        self.address = ctypes.c_void_p(self.bytes.ctypes.data + self.start)
        self.array = self.bytes[self.start:self.end].view(model.dtype).reshape(model.shape)

    def is_overrun(self):
        return np.any(self.bytes[:self.start] != GARBAGE) or np.any(self.bytes[self.end:] != GARBAGE)


def find_mismatch(value, array, loose_zeros):
    actual, expected = value.element.decode(array), value.data
    same = actual == expected
    if value.element.is_float:
        same &= loose_zeros or np.signbit(actual) == np.signbit(expected)
        same |= np.isnan(actual) & np.isnan(expected)
    if np.all(same):
        return None
    where = tuple(np.argwhere(~same)[0])
    return (f"{value}{list(map(int, where))} is {actual[where]}, not {expected[where]}; "
            f"{np.sum(~same)} of {expected.size} elements differ")


def call(function, kernel, at_end):
    values = [value for value, _ in kernel.arguments] + kernel.results
    buffers = [Buffer(value.element.encode(value.data), at_end) for value in values]
    for buffer, (value, data) in zip(buffers, kernel.arguments):
        buffer.array[...] = value.element.encode(data)
    extents = [ctypes.c_int64(extent) for value, _ in kernel.arguments
               for extent, dim in zip(value.shape, value.dims) if dim is None]
    function(*(buffer.address for buffer in buffers), *extents)
    for position, (value, buffer) in enumerate(zip(values, buffers)):
        if buffer.is_overrun():
            return f"overrun: bytes beside {value} were written"
        if position < len(kernel.arguments) and value.kind != "memref":
            if buffer.array.tobytes() != value.element.encode(value.data).tobytes():
                return f"argument written: {value}"
        elif mismatch := find_mismatch(value, buffer.array,
                                       kernel.loose_zeros if value.kind == "memref" else value.loose_zeros):
            return f"wrong: {mismatch}"
    return None


def check(path, kernel, timeout):
    """Returns what went wrong, or None."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            signal.alarm(timeout)
            # Heap temporaries start as garbage too.
            libc.mallopt(M_PERTURB, 0x5A)
            function = ctypes.CDLL(str(path)).kernel
            function.restype = None
            os.write(writer, (call(function, kernel, True) or call(function, kernel, False) or "").encode())
        except Exception as error:
            os.write(writer, f"not called: {error!r}".encode())
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        message = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status == -signal.SIGALRM:
        return f"kernel hung: no end in {timeout} s"
    if status:
        return f"kernel crashed: {signal.Signals(-status).name if status < 0 else status}"
    return message or None
