"""A graph as a PyTorch module of straight-line code. Images and filters are channels_last, as oneDNN likes them."""
from collections.abc import Callable

import torch  # type: ignore[import]
import torch.nn.functional as F  # type: ignore[import]
from torch import fx

from .graph import ACTIVATIONS, EPSILON, Graph, Node

# Each takes the node, and then its arguments.
OPS: dict[str, Callable[..., fx.Proxy]] = {
    **{kind: lambda n, x, kind=kind: getattr(F, kind)(x) for kind in ACTIVATIONS},
    "conv": lambda n, x, w, b=None: F.conv2d(x, w, b, n.attrs["stride"], n.attrs["pad"]),
    "depthwise": lambda n, x, w, b=None: F.conv2d(x, w, b, n.attrs["stride"], n.attrs["pad"], 1, n.shape[1]),
    "max_pool": lambda n, x: F.max_pool2d(x, n.attrs["size"], n.attrs["stride"], n.attrs["pad"]),
    "average_pool": lambda n, x: F.avg_pool2d(x, n.attrs["size"], n.attrs["stride"]),
    "batch_norm": lambda n, x, scale, shift, mean, variance: F.batch_norm(x, mean, variance, scale, shift, eps=EPSILON),
    "layer_norm": lambda n, x, scale, shift: F.layer_norm(x, n.shape[-1:], scale, shift, EPSILON),
    "rms_norm": lambda n, x, scale: F.rms_norm(x, n.shape[-1:], scale, EPSILON),
    "linear": lambda n, *args: F.linear(*args),
    "embedding": lambda n, table, tokens: F.embedding(tokens, table),
    "softmax": lambda n, x: x.softmax(-1),
    "matmul": lambda n, a, b: a @ b,
    "add": lambda n, a, b: a + b,
    "mul": lambda n, a, b: a * b,
    "scale": lambda n, x: x * n.attrs["factor"],
    "reshape": lambda n, x: x.reshape(n.shape),
    "transpose": lambda n, x: x.permute(n.attrs["order"]),
    "concat": lambda n, *parts: torch.cat(parts, n.attrs["axis"]),
    "slice": lambda n, x: x.narrow(n.attrs["axis"], n.attrs["start"], n.attrs["stop"] - n.attrs["start"]),
}


def tensor(graph: Graph, node: Node) -> torch.Tensor:
    """A copy of an input's sample or of a constant."""
    convolved = any(user.op in ("conv", "depthwise") and node in user.args[:2] for user in graph.nodes)
    layout = torch.channels_last if convolved else torch.contiguous_format
    return torch.from_numpy(node.attrs["data"]).clone(memory_format=layout)


def convert(graph: Graph) -> torch.nn.Module:
    root, code = torch.nn.Module(), fx.Graph()
    tracer = fx.proxy.GraphAppendingTracer(code)
    values = {node: fx.Proxy(code.placeholder(node.name), tracer) for node in graph.inputs}
    for node in graph.nodes:
        if node.op == "constant":
            root.register_parameter(node.name, torch.nn.Parameter(tensor(graph, node), requires_grad=False))
            values[node] = fx.Proxy(code.get_attr(node.name), tracer)
        elif node.op != "input":
            values[node] = OPS[node.op](node, *(values[arg] for arg in node.args))
    code.output([values[node].node for node in graph.outputs])
    return fx.GraphModule(root, code).eval()
