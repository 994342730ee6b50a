"""A graph as an ONNX model, with the ops that torch.onnx.export picks."""
from typing import Any

import numpy as np
import onnx  # type: ignore[import]
from onnx import helper, numpy_helper

from .graph import EPSILON, Array, Graph, Node

SIMPLE = {"relu": "Relu", "hardswish": "HardSwish", "gelu": "Gelu", "softmax": "Softmax", "add": "Add", "mul": "Mul",
          "matmul": "MatMul", "embedding": "Gather"}
WINDOWS = {"conv": "Conv", "depthwise": "Conv", "max_pool": "MaxPool", "average_pool": "AveragePool"}
NORMS = {"batch_norm": "BatchNormalization", "layer_norm": "LayerNormalization"}


def convert(graph: Graph) -> onnx.ModelProto:
    ops: list[onnx.NodeProto] = []
    constants: dict[str, Array] = {}

    def op(kind: str, *args: str | Array | np.generic, **attrs: object) -> str:
        name = f"{kind}{len(ops)}"
        names = [arg if isinstance(arg, str) else f"{name}.{i}" for i, arg in enumerate(args)]
        constants.update({n: np.asarray(arg) for n, arg in zip(names, args) if not isinstance(arg, str)})
        ops.append(helper.make_node(kind, names, [name], **attrs))
        return name

    def lower(node: Node, args: list[Any]) -> str | Array:
        attrs = node.attrs
        match node.op, *args:
            case ["input"]:
                return node.name
            case ["constant"]:
                return np.asarray(attrs["data"])
            case kind, *_ if kind in SIMPLE:
                return op(SIMPLE[kind], *args)
            case kind, *_ if kind in NORMS:
                return op(NORMS[kind], *args, epsilon=EPSILON)
            case kind, *_ if kind in WINDOWS:
                return op(WINDOWS[kind], *args, kernel_shape=[attrs["size"]] * 2, strides=[attrs["stride"]] * 2,
                          pads=[attrs["pad"]] * 4, group=node.shape[1] if kind == "depthwise" else None)
            case "linear", x, weight, *bias:
                if len(node.shape) == 2:
                    return op("Gemm", *args, transB=1)
                x = op("MatMul", x, weight.T)
                return op("Add", x, *bias) if bias else x
            case "rms_norm", x, scale:
                mean = op("ReduceMean", op("Pow", x, np.float32(2)), np.array([-1]))
                return op("Mul", op("Div", x, op("Sqrt", op("Add", mean, np.float32(EPSILON)))), scale)
            case "relu6", x:
                return op("Clip", x, np.float32(0), np.float32(6))
            case "silu", x:
                return op("Mul", x, op("Sigmoid", x))
            case "scale", x:
                return op("Mul", x, np.float32(attrs["factor"]))
            case "reshape", x:
                return op("Reshape", x, np.array(node.shape))
            case "transpose", x:
                return op("Transpose", x, perm=attrs["order"])
            case "concat", *_:
                return op("Concat", *args, axis=attrs["axis"])
            case "slice", x:
                return op("Slice", x, *(np.array([attrs[key]]) for key in ("start", "stop", "axis")))
        raise NotImplementedError(node.op)

    values: dict[Node, str | Array] = {}
    for node in graph.nodes:
        values[node] = lower(node, [values[arg] for arg in node.args])
    declare = helper.make_tensor_value_info
    inputs = [declare(node.name, helper.np_dtype_to_tensor_dtype(node.attrs["data"].dtype), node.shape)
              for node in graph.inputs]
    outputs = [declare(values[node], onnx.TensorProto.FLOAT, node.shape) for node in graph.outputs]
    weights = [numpy_helper.from_array(data, name) for name, data in constants.items()]
    return helper.make_model_gen_version(helper.make_graph(ops, "kernel", inputs, outputs, weights),
                                         opset_imports=[helper.make_opsetid("", 20)])
