"""Usage: make-mbf.py human_face_feat_mbf_s8_v1.espdl FOLDER

Writes mbf.xml, an OpenVINO graph of Espressif's network, and mbf.constants, its shapes and
scales. Neither holds a weight: the graph points into the bytes of Espressif's file, followed by
those of mbf.constants.

The file is a FlatBuffer, whose schema is esp-dl/fbs_loader/espdl.fbs in Espressif's esp-dl. Each
tensor has one exponent e, and a value is its integer times 2^e.
"""

import math
import struct
import sys
from pathlib import Path

HEADER_BYTES = 16
SIDE = 112
LANES = 16  # the chip stores weights in groups of so many outputs

# The places of the fields that we read, in their tables.
MODEL_GRAPH = 7
GRAPH_NODES, GRAPH_TENSORS, GRAPH_VALUES = 0, 2, (4, 5, 6)
NODE_INPUTS, NODE_OUTPUTS, NODE_TYPE, NODE_ATTRIBUTES = 0, 1, 3, 5
ATTRIBUTE_NAME, ATTRIBUTE_INTEGERS = 0, 11
TENSOR_SHAPE, TENSOR_NAME, TENSOR_DATA, TENSOR_EXPONENTS = 0, 6, 8, 13
VALUE_NAME, VALUE_EXPONENTS = 0, 3

ELEMENT_BYTES = {"i8": 1, "i32": 4, "f32": 4}


class Table:
    """A table of a FlatBuffer, which the offset at `pointer` leads to."""

    def __init__(self, data: bytes, pointer: int) -> None:
        self.data = data
        self.start = pointer + self.number("I", pointer)

    def number(self, form: str, at: int) -> int:
        return int(struct.unpack_from("<" + form, self.data, at)[0])

    def field(self, index: int) -> int:
        """Where the field lies, or 0 if it is absent."""
        layout, entry = self.start - self.number("i", self.start), 4 + 2 * index
        offset = self.number("H", layout + entry) if entry < self.number("H", layout) else 0
        return self.start + offset if offset else 0

    def vector(self, index: int, step: int) -> range:
        """Where the elements of a vector lie."""
        if not self.field(index):
            return range(0)
        head = self.field(index) + self.number("I", self.field(index))
        return range(head + 4, head + 4 + step * self.number("I", head), step)

    def tables(self, index: int) -> list["Table"]:
        return [Table(self.data, at) for at in self.vector(index, 4)]

    def integers(self, index: int) -> list[int]:
        return [self.number("q", at) for at in self.vector(index, 8)]

    def text_at(self, pointer: int) -> str:
        head = pointer + self.number("I", pointer)
        return self.data[head + 4 : head + 4 + self.number("I", head)].decode()

    def text(self, index: int) -> str:
        return self.text_at(self.field(index))

    def texts(self, index: int) -> list[str]:
        return [self.text_at(at) for at in self.vector(index, 4)]


def listed(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


def is_depthwise(weights: Table) -> bool:
    return weights.integers(TENSOR_SHAPE)[3] == 1


class Graph:
    """OpenVINO's XML. A layer is known by its number, and its output is port 0."""

    def __init__(self, weights_size: int) -> None:
        self.weights_size = weights_size
        self.layers: list[str] = []
        self.edges: list[str] = []
        self.constants = b""
        self.known: dict[tuple[str, bytes], int] = {}

    def add(self, kind: str, *inputs: int, **attributes: object) -> int:
        number = len(self.layers)
        data = "".join(f' {key}="{value}"' for key, value in attributes.items())
        ports = "".join(f'<port id="{i + 1}"/>' for i in range(len(inputs)))
        self.layers.append(
            f'<layer id="{number}" name="n{number}" type="{kind}" version="opset1">'
            + (f"<data{data}/>" if data else "")
            + (f"<input>{ports}</input>" if ports else "")
            + ("" if kind == "Result" else '<output><port id="0" precision="FP32"/></output>')
            + "</layer>"
        )
        self.edges += [
            f'<edge from-layer="{source}" from-port="0" to-layer="{number}" to-port="{i + 1}"/>'
            for i, source in enumerate(inputs)
        ]
        return number

    def stored(self, element: str, shape: list[int], offset: int) -> int:
        size = math.prod(shape) * ELEMENT_BYTES[element]
        return self.add(
            "Const", element_type=element, shape=listed(shape), offset=offset, size=size
        )

    def own(self, element: str, shape: list[int], data: bytes) -> int:
        if (element, data) not in self.known:
            offset = self.weights_size + len(self.constants)
            self.known[element, data] = self.stored(element, shape, offset)
            self.constants += data
        return self.known[element, data]

    def scalar(self, value: float) -> int:
        return self.own("f32", [], struct.pack("<f", value))

    def integers(self, values: list[int]) -> int:
        return self.own("i32", [len(values)], struct.pack(f"<{len(values)}i", *values))

    def reshape(self, layer: int, shape: list[int]) -> int:
        return self.add("Reshape", layer, self.integers(shape), special_zero="false")

    def scale(self, layer: int, tensor: Table) -> int:
        floats = self.add("Convert", layer, destination_type="f32")
        return self.add(
            "Multiply", floats, self.scalar(2.0 ** tensor.integers(TENSOR_EXPONENTS)[0])
        )

    def per_channel(self, tensor: Table, element: str) -> int:
        shape = [1, tensor.integers(TENSOR_SHAPE)[0], 1, 1]
        return self.scale(self.stored(element, shape, tensor.vector(TENSOR_DATA, 16).start), tensor)

    def kernel(self, tensor: Table, shape: list[int]) -> int:
        """From [N/16][H][W][C][16] to [N][C][H][W], and then to `shape`."""
        height, width, inputs, outputs = tensor.integers(TENSOR_SHAPE)
        if is_depthwise(tensor):
            inputs, outputs = 1, inputs
        layout = [outputs // LANES, height, width, inputs, LANES]
        stored = self.stored("i8", layout, tensor.vector(TENSOR_DATA, 16).start)
        planar = self.add("Transpose", stored, self.integers([0, 4, 3, 1, 2]))
        return self.scale(self.reshape(planar, shape), tensor)

    def quantise(self, layer: int, exponent: int) -> int:
        """Lets OpenVINO run the next layer in 8 bits."""
        low, high = self.scalar(-128 * 2.0**exponent), self.scalar(127 * 2.0**exponent)
        return self.add("FakeQuantize", layer, low, high, low, high, levels=256)

    def xml(self) -> str:
        lines = ['<net name="mbf" version="11">', "<layers>", *self.layers, "</layers>"]
        return "\n".join([*lines, "<edges>", *self.edges, "</edges>", "</net>", ""])


def convolve(graph: Graph, node: Table, layer: int, weights: Table) -> int:
    """Also does the last layer, a Gemm, whose input is one pixel."""
    given = {
        attribute.text(ATTRIBUTE_NAME): attribute.integers(ATTRIBUTE_INTEGERS)
        for attribute in node.tables(NODE_ATTRIBUTES)
    }
    height, width, inputs, outputs = weights.integers(TENSOR_SHAPE)
    depthwise = is_depthwise(weights)
    shape = [inputs, 1, 1, height, width] if depthwise else [outputs, inputs, height, width]
    pads = given.get("pads", [0, 0, 0, 0])
    return graph.add(
        "GroupConvolution" if depthwise else "Convolution",
        layer,
        graph.kernel(weights, shape),
        strides=listed(given.get("strides", [1, 1])),
        dilations="1,1",
        pads_begin=listed(pads[:2]),
        pads_end=listed(pads[2:]),
    )


def translate(data: bytes) -> Graph:
    source = Table(data, Table(data, HEADER_BYTES).field(MODEL_GRAPH))
    nodes = source.tables(GRAPH_NODES)
    tensors = {tensor.text(TENSOR_NAME): tensor for tensor in source.tables(GRAPH_TENSORS)}
    exponents = {
        value.text(VALUE_NAME): value.integers(VALUE_EXPONENTS)
        for field in GRAPH_VALUES
        for value in source.tables(field)
    }
    graph = Graph(len(data))
    layer = graph.add("Parameter", shape=f"1,3,{SIDE},{SIDE}", element_type="f32")
    layers = {nodes[0].texts(NODE_INPUTS)[0]: layer}

    for node in nodes:
        first, *others = node.texts(NODE_INPUTS)
        kind, layer = node.text(NODE_TYPE), layers[first]
        if kind in ("Conv", "Gemm"):
            # In 8 bits, depthwise layers gain no time and double the error.
            if not is_depthwise(tensors[others[0]]):
                layer = graph.quantise(layer, exponents[first][0])
            layer = convolve(graph, node, layer, tensors[others[0]])
            layer = graph.add("Add", layer, graph.per_channel(tensors[others[1]], "i32"))
        elif kind == "PRelu":
            layer = graph.add("PReLU", layer, graph.per_channel(tensors[others[0]], "i8"))
        elif kind == "Add":
            layer = graph.add("Add", layer, layers[others[0]])
        elif kind == "Flatten":
            layer = graph.reshape(layer, [1, -1, 1, 1])
        elif kind != "Transpose":  # that one only undoes the chip's order of channels
            sys.exit(f"unexpected node: {kind}")
        layers[node.texts(NODE_OUTPUTS)[0]] = layer
    graph.add("Result", layer)
    return graph


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    graph = translate(Path(sys.argv[1]).read_bytes())
    Path(sys.argv[2], "mbf.xml").write_text(graph.xml())
    Path(sys.argv[2], "mbf.constants").write_bytes(graph.constants)


if __name__ == "__main__":
    main()
