"""Writes one scene. It runs as a process of its own, whose memory the timed ones do not inherit:

python3 -m suite.scenes FILE NAME SIZE SEED
"""

import json
import pathlib
import random
import sys

from . import osg_scenes, wide_scenes

path, name, size, seed = pathlib.Path(sys.argv[1]), sys.argv[2], float(sys.argv[3]), int(sys.argv[4])
if path.suffix == ".osg":
    text, view = getattr(osg_scenes, name)(size, random.Random(seed))
    path.with_suffix(".view").write_text(view)
else:
    text = json.dumps(getattr(wide_scenes, name)(int(size), random.Random(seed), path.parent), indent=1)
path.write_text(text)
