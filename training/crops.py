"""Cuts the reader's and the judge's crops out of a batch of pictures. Points and directions are complex numbers."""

import torch
from torch import Tensor
from torch.nn import functional

#: Each crop's width and height in pixels.
CORNER, PAIR = (48, 64), (80, 80)


def corner_crops(pictures: Tensor, at: Tensor, up: Tensor) -> Tensor:
    """Cut upright crops that are 2.7 ranks wide, with the rank's middle 1.1 ranks from the top."""
    return _cut(pictures, at - up * 0.7, up * 1j * 2.7 / CORNER[0], CORNER)


def pair_crops(pictures: Tensor, one: Tensor, other: Tensor) -> Tensor:
    """Cut crops that have `one` on the left and `other` on the right, and are 1.6 times as wide as their distance."""
    return _cut(pictures, (one + other) / 2, (other - one) * 1.6 / PAIR[0], PAIR)


def _cut(pictures: Tensor, middle: Tensor, step: Tensor, size: tuple[int, int]) -> Tensor:
    """Cut several crops from each picture. `step` is the way from one pixel of a crop to the next on its right."""
    (count, each), (width, height), side = middle.shape, size, pictures.shape[-1]
    # Each pixel is the mean of four samples, so that thin lines survive.
    x, y = ((torch.arange(2 * n, device=middle.device) + 0.5 - n) / 2 for n in size)
    points = middle[..., None, None] + step[..., None, None] * (x + 1j * y[:, None])
    grid = (torch.view_as_real(points) + 0.5) / side * 2 - 1
    # Beyond the picture's edge all is mid-grey.
    crops = functional.grid_sample(pictures - 0.5, grid.flatten(1, 2), align_corners=False)
    rows = crops[..., ::2, :] + crops[..., 1::2, :]
    crops = ((rows[..., ::2] + rows[..., 1::2]) / 4 + 0.5).view(count, 3, each, height, width)
    return crops.transpose(1, 2).flatten(0, 1)
