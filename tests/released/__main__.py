"""Records the surface of the capdb that Python imports, in the folder of its version."""

import tempfile
from contextlib import chdir
from pathlib import Path

import yaml

import capdb
from released.surface import HERE, PARTS, copy_of_project

with tempfile.TemporaryDirectory() as scratch, chdir(copy_of_project(Path(scratch))):
    surface = {name: describe() for name, describe in PARTS.items()}
path = HERE / capdb.__version__ / "surface.yaml"
path.parent.mkdir(exist_ok=True)
path.write_text(yaml.safe_dump(surface, default_flow_style=None, sort_keys=False, width=100))
print(f"Wrote {path}.")
