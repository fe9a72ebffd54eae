"""Writes trained networks as the LiteRT files that the browser runs, with weights of one byte each."""

import tempfile
from pathlib import Path

import litert_torch
import torch
from ai_edge_quantizer import quantizer, recipe
from torch import Tensor, nn
from torch.nn import functional

from training.crops import CORNER, PAIR
from training.nets import Nets

#: The width and height at which the finder sees a picture, and how many times smaller its second look is.
PICTURE, FAR = (864, 672), 3


class BothLooks(nn.Module):
    """The finder at two scales, so that it also knows ranks that are larger than any in a training scene."""

    def __init__(self, finder: nn.Module) -> None:
        super().__init__()
        self.finder = finder

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        near, far = (self.finder(seen) for seen in (picture, functional.avg_pool2d(picture, FAR)))
        return near.permute(0, 2, 3, 1), far.permute(0, 2, 3, 1)


def export(weights: Path, folder: Path) -> None:
    nets = Nets().eval()
    nets.load_state_dict(torch.load(weights, map_location="cpu"))
    _write(BothLooks(nets.finder), folder / "finder.tflite", PICTURE)
    _write(nets.reader, folder / "reader.tflite", CORNER)
    _write(nets.judge, folder / "judge.tflite", PAIR, torch.zeros(1, 4))


def _write(net: nn.Module, file: Path, size: tuple[int, int], *more: Tensor) -> None:
    """Write a network that takes one picture of `size`, with each pixel's red, green and blue together."""
    net = litert_torch.to_channel_last_io(net, args=[0]).eval()
    with tempfile.TemporaryDirectory() as folder:
        whole = str(Path(folder) / file.name)
        litert_torch.convert(net, (torch.zeros(1, size[1], size[0], 3), *more)).export(whole)
        small = quantizer.Quantizer(whole, recipe.weight_only_wi8_afp32()).quantize()
    file.write_bytes(small.quantized_model)
