"""Makes drawn scenes look photographed: lamps, shadows, glare, blur and noise."""

import torch
from torch import Tensor
from torch.nn import functional


def photographed(pictures: Tensor) -> Tensor:
    """Treat each picture of a batch differently. Values run from 0 to 1."""
    count, _, height, width = pictures.shape

    def dice(channels: int = 1, cells: int = 1) -> Tensor:
        return torch.rand(count, channels, cells, cells, device=pictures.device)

    def patches(cells: int) -> Tensor:
        rough = functional.interpolate(dice(1, cells), size=(height // 8, width // 8), mode="bicubic")
        return functional.interpolate(rough, size=(height, width), mode="bilinear")

    greyness = torch.where(dice() < 0.04, 1, dice() * 0.7 - 0.2)
    pictures = pictures.lerp(pictures.mean(1, keepdim=True), greyness)
    glare = torch.sigmoid((patches(6) - 0.7) * 9) * dice() ** 3 * 0.75
    shadow = 1 - torch.sigmoid((patches(4) - 0.5) * (3 + 70 * dice() ** 2)) * dice() ** 2 * 0.8
    lamp = (1 - dice(3) * dice() * 0.45) * (1.32 - dice() ** 1.4 * 0.95)
    pictures = pictures.mul_(shadow * (1 - glare)).add_(shadow * glare).mul_(lamp).add_(dice() ** 3 * 0.2)
    pictures = pictures.clamp_(0.001, 1).log_().mul_(0.6 * 2.8 ** dice()).exp_()
    shake = _bell(dice() * torch.pi, 0.25 + 1.9 * dice() ** 4, 0.25 + 0.8 * dice() ** 3)
    # A phone sharpens its pictures, which leaves a halo round dark print.
    halo = _bell(dice() * torch.pi, 1.3 + dice(), 1.3 + dice())
    pictures = _filtered(pictures, shake + (shake - halo) * dice() ** 3 * 1.5)
    pictures = pictures.addcmul_(torch.randn_like(pictures[:1]), dice() ** 4 * 0.07)
    specks = torch.rand_like(pictures[:1, :1]) < dice() ** 12 * 0.02
    return torch.where(specks, pictures < 0.5, pictures).clamp_(0, 1)


def _bell(angle: Tensor, along: Tensor, across: Tensor) -> Tensor:
    """Return kernels that blur more along `angle` than across it."""
    x = torch.arange(-3.0, 4, device=angle.device)
    cos, sin, y = angle.cos(), angle.sin(), x[:, None]
    distance = ((x * cos + y * sin) / along) ** 2 + ((y * cos - x * sin) / across) ** 2
    # A CPU is very slow at numbers that are all but zero.
    kernels = torch.exp(-distance.clamp(max=30) / 2)
    return kernels / kernels.sum((2, 3), keepdim=True)


def _filtered(pictures: Tensor, kernels: Tensor) -> Tensor:
    """Convolve each picture with its own kernel."""
    count, channels, height, width = pictures.shape
    padded = functional.pad(pictures, (3, 3, 3, 3), "replicate").reshape(1, -1, height + 6, width + 6)
    return functional.conv2d(padded, kernels.repeat_interleave(channels, 0), groups=count * channels).view_as(pictures)
