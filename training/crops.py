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
    middle, step = ((middle + 0.5 + 0.5j) / side * 2 - (1 + 1j))[..., None], (step / side * 2)[..., None]
    # Each pixel is the mean of two samples on its diagonal, so that thin lines survive.
    x, y = (torch.arange(n, device=middle.device) + 0.5 - n / 2 for n in size)
    aside = torch.tensor([-0.25, 0.25], device=middle.device)[:, None]
    across, down = middle[..., None] + step[..., None] * (x + aside), step[..., None] * 1j * (y + aside)
    grid = torch.view_as_real(across[..., None, :] + down[..., None])
    # Beyond the picture's edge all is mid-grey.
    crops = functional.grid_sample(pictures - 0.5, grid.flatten(1, 3), align_corners=False)
    return (crops.view(count, 3, each, 2, height, width).mean(3) + 0.5).transpose(1, 2).flatten(0, 1)
