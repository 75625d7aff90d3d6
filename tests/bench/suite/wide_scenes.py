"""Scenes that are large in one way each. Each takes a count, a random generator and a folder for
the files that it refers to, and returns the JSON of a project or of a glTF file."""

import base64
import json
import math
import struct


class Project:
    def __init__(self):
        self.objects = {"world": {"type": "Group", "name": "World", "children": []}}
        self.connections = {}

    def add(self, kind, **fields):
        key = f"o{len(self.objects)}"
        self.objects[key] = {"type": kind, **{name.replace("_", "-"): value for name, value in fields.items()}}
        return key

    def add_shape(self, rng, alpha=1):
        material = self.add("Material", diffuse=[round(rng.random(), 3) for _ in range(3)] + [alpha])
        return self.add("Shape", state=self.add("StateSet", attributes=[material]), geometry=[self.add("Box")])

    def place(self, child, index, count):
        """Under the root, on a square grid."""
        key = self.add("Transform", name=f"n{index}", translation=[*on_grid(index, count), 0], children=[child])
        self.objects["world"]["children"].append(key)
        return key

    def to_json(self):
        head = {"format": "diorama", "version": 1, "root": "world"}
        return {**head, "objects": self.objects, "connections": self.connections}


def on_grid(index, count):
    side = math.ceil(math.sqrt(count))
    return index % side * 2 - side, index // side * 2 - side


def proxies(count, rng, folder):
    """Each shows a file of its own, with ten shapes."""
    project = Project()
    for i in range(count):
        model = Project()
        for j in range(10):
            model.place(model.add_shape(rng), j, 10)
        (folder / f"model-{i}.diorama").write_text(json.dumps(model.to_json()))
        project.place(project.add("Proxy", file=f"model-{i}.diorama"), i, count)
    return project.to_json()


def texts(count, rng, folder):
    project = Project()
    for i in range(count):
        words = f"Gauge {i}\n{rng.uniform(0, 1000):.2f} kPa"
        project.place(project.add("Text", text=words, size=0.3), i, count)
    return project.to_json()


def transparent(count, rng, folder):
    project = Project()
    shapes = [project.add_shape(rng, alpha=0.5) for _ in range(20)]
    for i in range(count):
        project.place(rng.choice(shapes), i, count)
    return project.to_json()


def children(count, rng, folder):
    """All under one parent."""
    project = Project()
    shapes = [project.add_shape(rng) for _ in range(20)]
    for i in range(count):
        project.place(rng.choice(shapes), i, count)
    return project.to_json()


def engines(count, rng, folder):
    """Chains of an Oscillator and three Remaps, each lifting a node."""
    project = Project()
    shape = project.add_shape(rng)
    for i in range(count // 4):
        source = project.add("Oscillator", period=round(rng.uniform(1, 4), 2))
        for _ in range(3):
            remap = project.add("Remap", to=round(rng.uniform(0.5, 1), 2))
            project.connections[f"{remap}.input"] = f"{source}.value"
            source = remap
        project.connections[f"{project.place(shape, i, count // 4)}.translation.z"] = f"{source}.value"
    return project.to_json()


def keys(count, rng, folder):
    """In a hundred tracks."""
    project = Project()
    shape = project.add_shape(rng)
    for i in range(100):
        times = [k / 25 for k in range(count // 100)]
        values = [[*on_grid(i, 100), round(rng.random(), 3)] for _ in times]
        track = project.add("Keyframes", value_type="vec3", times=times, values=values)
        project.connections[f"{project.place(shape, i, 100)}.translation"] = f"{track}.value"
    return project.to_json()


class Gltf:
    CODES = {"f": 5126, "H": 5123}
    TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self):
        self.buffer, self.views, self.accessors = bytearray(), [], []

    def add(self, code, rows):
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.buffer += data + bytes(-len(data) % 4)
        columns = list(zip(*rows))
        self.accessors.append(
            {"bufferView": len(self.views) - 1, "componentType": self.CODES[code], "count": len(rows)}
            | {"type": self.TYPES[len(columns)], "min": list(map(min, columns)), "max": list(map(max, columns))}
        )
        return len(self.accessors) - 1

    def to_json(self, **members):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.buffer).decode()
        buffers = [{"byteLength": len(self.buffer), "uri": uri}]
        head = {"asset": {"version": "2.0"}, "scene": 0}
        return {**head, "buffers": buffers, "bufferViews": self.views, "accessors": self.accessors, **members}


def add_tube(gltf, n_joints, rings=64, sides=16):
    """2,016 triangles, two metres up, bent by a chain of joints."""
    grid = [(r / (rings - 1), 2 * math.pi * s / sides) for r in range(rings) for s in range(sides)]
    along = [min(up * n_joints, n_joints - 1.001) for up, _ in grid]
    quads = [(r * sides + s, r * sides + (s + 1) % sides) for r in range(rings - 1) for s in range(sides)]
    attributes = {
        "POSITION": gltf.add("f", [(0.25 * math.cos(a), 2 * up, 0.25 * math.sin(a)) for up, a in grid]),
        "NORMAL": gltf.add("f", [(math.cos(a), 0, math.sin(a)) for _, a in grid]),
        "JOINTS_0": gltf.add("H", [(int(at), int(at) + 1, 0, 0) for at in along]),
        "WEIGHTS_0": gltf.add("f", [(1 - at % 1, at % 1, 0, 0) for at in along]),
    }
    corners = [(i,) for a, b in quads for i in (a, a + sides, b, b, a + sides, b + sides)]
    return {"primitives": [{"attributes": attributes, "indices": gltf.add("H", corners)}]}


def characters(count, rng, folder, n_joints=16):
    """Each has its own sixteen joints, all keyed."""
    gltf, step = Gltf(), 2 / n_joints
    mesh = add_tube(gltf, n_joints)
    binds = gltf.add("f", [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -j * step, 0, 1) for j in range(n_joints)])
    times = gltf.add("f", [(k / 4,) for k in range(9)])
    nodes, tops, skins, samplers, channels = [], [], [], [], []
    for i in range(count):
        top, phase, (x, y) = len(nodes), rng.uniform(0, 6), on_grid(i, count)
        joints = list(range(top + 2, top + 2 + n_joints))
        angles = [0.05 * math.sin(phase + k * math.pi / 4) for k in range(9)]
        samplers.append({"input": times, "output": gltf.add("f", [(0, 0, math.sin(a), math.cos(a)) for a in angles])})
        nodes += [{"name": f"n{i}", "translation": [x, 0, y], "children": [top + 1, top + 2]}, {"mesh": 0, "skin": i}]
        for joint in joints:
            nodes.append({"translation": [0, step if joint > joints[0] else 0, 0]})
            if joint < joints[-1]:
                nodes[-1]["children"] = [joint + 1]
            channels.append({"sampler": i, "target": {"node": joint, "path": "rotation"}})
        skins.append({"joints": joints, "inverseBindMatrices": binds})
        tops.append(top)
    animations = [{"samplers": samplers, "channels": channels}]
    return gltf.to_json(scenes=[{"nodes": tops}], nodes=nodes, meshes=[mesh], skins=skins, animations=animations)
