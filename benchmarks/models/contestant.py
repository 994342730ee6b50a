"""Loads a model into one runtime, and times it. A process holds one contestant, and imports only its runtime."""
import ctypes
import resource
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from . import networks
from .graph import Array, Graph

Call: TypeAlias = Callable[[], Any]  # Returns the outputs, as arrays or tensors.
PEERS = ("ort", "torch", "inductor")
TURN = 0.05  # seconds

loaded: list[Call] = []  # From `load`, for the turns that follow.


def aligned(data: Array) -> Array:
    """A copy that starts a cache line, as the peers' buffers do."""
    raw = np.empty(data.nbytes + 64, np.uint8)
    copy: Array = raw[-raw.ctypes.data % 64:][:data.nbytes].view(data.dtype).reshape(data.shape)
    copy[...] = data
    return copy


def load_baton(graph: Graph, library: Path) -> tuple[Call, str]:
    buffers = [aligned(node.attrs["data"]) for node in graph.inputs]
    buffers += [aligned(np.full(node.shape, np.nan, np.float32)) for node in graph.outputs]
    kernel, pointers = ctypes.CDLL(str(library)).kernel, [ctypes.c_void_p(buffer.ctypes.data) for buffer in buffers]
    kernel.restype = None
    return lambda: kernel(*pointers) or buffers[-len(graph.outputs):], ""


def load_ort(graph: Graph, threads: int) -> tuple[Call, str]:
    import onnxruntime as ort  # type: ignore[import]
    from . import to_onnx
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_ALL
    options.intra_op_num_threads = threads
    session = ort.InferenceSession(to_onnx.convert(graph).SerializeToString(), options, ["CPUExecutionProvider"])
    feed = {node.name: aligned(node.attrs["data"]) for node in graph.inputs}
    return lambda: session.run(None, feed), f"onnxruntime {ort.__version__}"


def load_torch(graph: Graph, threads: int, compiled: bool) -> tuple[Call, str]:
    import torch  # type: ignore[import]
    from . import to_torch
    torch.set_num_threads(threads)
    torch.set_grad_enabled(False)
    module, inputs = to_torch.convert(graph), [to_torch.tensor(graph, node) for node in graph.inputs]
    if compiled:
        module = torch.compile(module, fullgraph=True, dynamic=False)
    return lambda: module(*inputs), f"pytorch {torch.__version__}"


def load(name: str, spec: str, library: Path, threads: int) -> tuple[list[Array], str]:
    """Returns the model's outputs, and the version of a peer."""
    graph = networks.build(spec)
    if name == "baton":
        run_model, version = load_baton(graph, library)
    elif name == "ort":
        run_model, version = load_ort(graph, threads)
    else:
        run_model, version = load_torch(graph, threads, compiled=name == "inductor")
    loaded[:] = [run_model]
    return [np.asarray(output) for output in run_model()], version


def count_page_faults() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt


def take_turn(threads: int) -> tuple[float, int]:
    """Returns the seconds and the page faults of one call."""
    [run_model] = loaded
    clock = time.thread_time if threads == 1 else time.perf_counter
    run_model()  # Takes the caches back, and wakes the threads.
    count, faults, start = 0, count_page_faults(), clock()
    while (elapsed := clock() - start) < TURN:
        run_model()
        count += 1
    return elapsed / count, (count_page_faults() - faults) // count
