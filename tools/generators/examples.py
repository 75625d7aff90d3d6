"""The examples' titles and blurbs, in a form that gettext reads."""

import json


def write(folder):
    lines = ["/* Written by ./dev generate, so that the start page's texts reach the catalogues. Not compiled. */", "/* clang-format off */"]
    for path in sorted(folder.glob("*.diorama")):
        project = json.loads(path.read_text(encoding="utf-8"))
        root = project["objects"][project["root"]]
        lines += [f"N_({json.dumps(text, ensure_ascii=False)})" for text in (root["name"], root["descriptions"][0])]
    return "\n".join(lines) + "\n"
