"""Makes the camera's networks: python -m training FOLDER

FOLDER gets `artwork.npz` and then `weights.pt`, and the networks go to `static/camera/`. A stage whose file is there
already is skipped, so the training can run on another machine than the rest.
"""

import argparse
from pathlib import Path

from training import artwork
from training.train import train

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--steps", type=int, default=13_000)
parser.add_argument("--batch", type=int, default=8, help="scenes in a step; 64 suits a GPU")
parser.add_argument("--seed", type=int, default=40)
parser.add_argument("--no-export", action="store_true", help="stop once the weights are written")

if __name__ == "__main__":
    options = parser.parse_args()
    art, weights = options.folder.resolve() / "artwork.npz", options.folder / "weights.pt"
    if not art.exists():
        artwork.collect(art)
    if not weights.exists():
        train(artwork.load(art), weights, options.steps, options.batch, options.seed)
    if not options.no_export:
        # A machine that only trains needs no converter.
        from training.export import export

        export(weights, Path(__file__).parents[1] / "static" / "camera")
