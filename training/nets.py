"""The three networks. `static/camera/corners.js` cuts their inputs as `crops.py` does, and reads their outputs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

#: The reader's answer, after the 13 ranks and the joker, for a crop that is no corner.
NOTHING = 14
#: The finder gives a rank's height as the logarithm of its ratio to this many pixels.
USUAL_SIZE = 16
#: The finder gives the ways to a card's other corners in units of this many ranks' heights.
USUAL_REACH = 6


def conv(inputs: int, outputs: int, stride: int = 1, side: int = 3, spread: int = 1) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, side, stride, side // 2 * spread, spread, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int, spread: int = 1) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(channels, channels, spread=spread), conv(channels, channels))

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.body(features))


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


def _evened(crops: Tensor) -> Tensor:
    """Take the brightness and the contrast out of each crop."""
    centred = crops - crops.mean((1, 2, 3), keepdim=True)
    return centred / ((centred * centred).mean((1, 2, 3), keepdim=True).sqrt() + 0.02)


class Finder(nn.Module):
    """For each cell of a picture: a corner's logit, then its offset (2), up (2), size, across (2) and down (2)."""

    def __init__(self) -> None:
        super().__init__()
        self.to_4 = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), conv(32, 32))
        self.to_8 = nn.Sequential(conv(32, 48, 2), Residual(48))
        self.to_16 = nn.Sequential(conv(48, 80, 2), Residual(80))
        self.to_32 = nn.Sequential(conv(80, 128, 2), Residual(128), Residual(128, spread=2), conv(128, 80, side=1))
        self.from_16 = nn.Sequential(conv(80, 80), conv(80, 48, side=1))
        self.from_8 = nn.Sequential(conv(48, 48), conv(48, 32, side=1))
        head = nn.Conv2d(32, 10, 1)
        nn.init.constant_(head.get_parameter("bias")[:1], -4)
        self.from_4 = nn.Sequential(conv(32, 32), head)

    def forward(self, pictures: Tensor) -> Tensor:
        at_4 = self.to_4(pictures - 0.5)
        at_8 = self.to_8(at_4)
        at_16 = self.to_16(at_8)
        at_8 = at_8 + _doubled(self.from_16(at_16 + _doubled(self.to_32(at_16))))
        answers: Tensor = self.from_4(at_4 + _doubled(self.from_8(at_8)))
        return answers


class Reader(nn.Module):
    """From an upright crop of one corner: logits of 15 ranks, of 4 suits, and of its being partly covered."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 24, 2), conv(24, 24), conv(24, 48, 2), Residual(48), conv(48, 96, 2), Residual(96)),
            *(conv(96, 128, 2), nn.Flatten(), nn.Linear(128 * 12, 160), nn.ReLU(inplace=True), nn.Linear(160, 20)),
        )

    def forward(self, crops: Tensor) -> Tensor:
        answers: Tensor = self.body(_evened(crops))
        return answers


class Judge(nn.Module):
    """From a crop that has a corner at each side, and which way up each is: the logit of their being on one card."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 32, 2), Residual(32), conv(32, 64, 2), Residual(64), conv(64, 80, 2)),
            *(Residual(80), conv(80, 96, 2), nn.Flatten(), nn.Linear(96 * 9, 160)),
        )
        self.pose = nn.Sequential(nn.Linear(4, 64), nn.ReLU(inplace=True), nn.Linear(64, 160))
        self.head = nn.Sequential(nn.ReLU(), nn.Linear(160, 96), nn.ReLU(inplace=True), nn.Linear(96, 1))

    def forward(self, crops: Tensor, ups: Tensor) -> Tensor:
        answers: Tensor = self.head(self.body(_evened(crops)) + self.pose(ups * USUAL_REACH))
        return answers


class Nets(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.finder, self.reader, self.judge = Finder(), Reader(), Judge()
