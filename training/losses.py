"""Measures how wrong each network is on a batch of lessons."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.crops import corner_crops, pair_crops
from training.lessons import ACROSS, AT, CELLS, COVERED, DOWN, RANK, STRIDE, SUIT, UP, WANTED
from training.nets import NOTHING, USUAL_REACH, USUAL_SIZE, Nets
from training.packs import JOKER

NAMES = ("found", "shape", "rank", "suit", "covered", "pair")
#: From each scene the reader sees up to this many true corners, and this many of the finder's worst mistakes.
_TRUE, _FALSE = 16, 3


def losses(nets: Nets, pictures: Tensor, heat: Tensor, corners: Tensor, pairs: Tensor) -> Tensor:
    """Return one loss for each of `NAMES`."""
    found = _run(nets.finder, pictures)
    return torch.stack(
        [
            *_finders(found, heat.float(), corners),
            *_readers(nets.reader, pictures, found.detach(), heat, corners),
            _judges(nets.judge, pictures, corners, pairs),
        ]
    )


def _run(net: nn.Module, pictures: Tensor, *more: Tensor) -> Tensor:
    with torch.autocast(pictures.device.type, torch.bfloat16):
        answers: Tensor = net(pictures.contiguous(memory_format=torch.channels_last), *more)
    return answers.float()


def _complex(pairs: Tensor) -> Tensor:
    return torch.complex(pairs[..., 0], pairs[..., 1])


def _rows(table: Tensor, numbers: Tensor) -> Tensor:
    return table.gather(1, numbers[..., None].expand(-1, -1, table.shape[-1]))


def _answers_at(found: Tensor, cells: Tensor) -> Tensor:
    return _rows(found.flatten(2).transpose(1, 2), cells[..., 1] * CELLS + cells[..., 0])


def _mean(values: Tensor, counted: Tensor) -> Tensor:
    return (values * counted).sum() / counted.sum().clamp(min=1)


def _finders(found: Tensor, heat: Tensor, corners: Tensor) -> tuple[Tensor, Tensor]:
    wanted, at, up = corners[..., WANTED] > 0, corners[..., AT], corners[..., UP]
    logit, size = found[:, 0], up.norm(dim=-1, keepdim=True)
    missed = (1 - logit.sigmoid()) ** 2 * functional.softplus(-logit)
    invented = (1 - heat[:, 0]) ** 4 * (1 - heat[:, 1]) * logit.sigmoid() ** 2 * functional.softplus(logit)
    focal = torch.where(heat[:, 0] > 0.999, missed, invented).sum() / wanted.sum().clamp(min=1)
    # The peak may fall on a cell beside the true one, so half of the time a neighbour has to answer.
    cells = (at / STRIDE).long()
    aside = torch.randint_like(cells, -1, 2) * (torch.rand_like(size) < 0.5) * (size > 9)
    cells = (cells + aside).clamp(0, CELLS - 1)
    reach = torch.cat([corners[..., ACROSS], corners[..., DOWN]], -1) / size / USUAL_REACH
    truth = torch.cat([at / STRIDE - cells, up / size, (size / USUAL_SIZE).log(), reach], -1)
    errors = (_answers_at(found, cells)[..., 1:] - truth).abs()
    return focal, _mean(
        errors[..., :2].sum(-1) * 0.3 + errors[..., 2:5].sum(-1) + errors[..., 5:].sum(-1) * 0.4, wanted
    )


def _roughly(corners: Tensor, error: float = 1) -> tuple[Tensor, Tensor]:
    """Return where corners are and which way is up, with errors like the finder's."""
    at, up = _complex(corners[..., AT]), _complex(corners[..., UP])
    care = (0.4 + torch.rand_like(at.real)) * error
    return at + torch.randn_like(at) * care * 0.12 * up.abs(), up * torch.exp(torch.randn_like(up) * care * 0.17)


def _mistakes(found: Tensor, heat: Tensor) -> tuple[Tensor, Tensor]:
    """Return where the finder most believes in a corner that is not there, and which way up."""
    chance = found[:, 0].sigmoid()
    clear = functional.max_pool2d(((heat[:, 0] > 0.2) | (heat[:, 1] > 0)).float(), 3, 1, 1) == 0
    best = (chance * (chance == functional.max_pool2d(chance, 3, 1, 1)) * clear).flatten(1).topk(_FALSE).indices
    cells = torch.stack([best % CELLS, best // CELLS], -1)
    guess = _answers_at(found, cells)
    size = USUAL_SIZE * guess[..., 5].clamp(-1.1, 1.3).exp()
    return _complex(cells + guess[..., 1:3]) * STRIDE, _complex(functional.normalize(guess[..., 3:5], dim=-1)) * size


def _readers(reader: nn.Module, pictures: Tensor, found: Tensor, heat: Tensor, corners: Tensor) -> list[Tensor]:
    # In use the reader's crop comes from the whole photo, so it seldom sees a rank as small as the finder does.
    legible = (corners[..., RANK] >= 0) & (corners[..., UP].norm(dim=-1) > 7)
    order = (legible + torch.rand_like(corners[..., RANK])).topk(_TRUE).indices
    true, legible = _rows(corners, order), legible.gather(1, order)
    (at, up), (false_at, false_up) = _roughly(true), _mistakes(found, heat)
    # A corner that is taken upside down is no corner, or a 6 would pass for a 9.
    upset = (torch.rand_like(at.real) < 0.04) & (true[..., RANK] != JOKER) & (true[..., COVERED] == 0)
    crops = corner_crops(pictures, torch.cat([at, false_at], 1), torch.cat([torch.where(upset, -up, up), false_up], 1))

    def answers(column: int, if_nothing: int) -> Tensor:
        known = torch.where(legible, torch.where(upset, if_nothing, true[..., column]), -1)
        return functional.pad(known, (0, _FALSE), value=if_nothing).flatten().long()

    rank, suit, covered = answers(RANK, NOTHING), answers(SUIT, -1), answers(COVERED, -1)
    chosen = ((rank >= 0) + torch.rand_like(rank.float())).topk(len(rank) * 2 // 3).indices
    read, rank, suit, covered = _run(reader, crops[chosen]), rank[chosen], suit[chosen], covered[chosen]
    return [
        _mean(
            functional.cross_entropy(read[:, :15], rank.clamp(min=0), reduction="none", label_smoothing=0.005),
            rank >= 0,
        ),
        _mean(
            functional.cross_entropy(read[:, 15:19], suit.clamp(min=0), reduction="none", label_smoothing=0.005),
            suit >= 0,
        ),
        _mean(
            functional.binary_cross_entropy_with_logits(read[:, 19], covered.float(), reduction="none"), covered >= 0
        ),
    ]


def _judges(judge: nn.Module, pictures: Tensor, corners: Tensor, pairs: Tensor) -> Tensor:
    (one, one_up), (other, other_up) = (_roughly(_rows(corners, pairs[..., end]), 0.65) for end in (0, 1))
    same = pairs[..., 2].flatten()
    other = torch.where(pairs[..., 2] < 0, one + 50, other)
    ups = torch.view_as_real(torch.stack([one_up, other_up], -1) / (other - one)[..., None]).flatten(2).flatten(0, 1)
    chosen = ((same >= 0) + torch.rand_like(same.float())).topk(len(same) * 3 // 4).indices
    judged, same = _run(judge, pair_crops(pictures, one, other)[chosen], ups[chosen])[:, 0], same[chosen]
    return _mean(functional.binary_cross_entropy_with_logits(judged, same.float(), reduction="none"), same >= 0)
