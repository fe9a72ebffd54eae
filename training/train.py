"""Trains the three networks together, on scenes that other processes draw as it goes."""

import os
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from training.artwork import Artwork
from training.lessons import lesson
from training.light import photographed
from training.losses import NAMES, losses
from training.nets import Nets
from training.scenes import training_scenes

#: Each step brings this many new scenes of one new pack.
FRESH = 12
#: Training starts once this many packs have been drawn.
HEAD_START = 40


class Packs(Dataset[list[Tensor]]):
    """The lessons of each invented pack. They follow from the seed and the pack's number, whoever draws them."""

    def __init__(self, art: Artwork, seed: int, count: int) -> None:
        self.art, self.seed, self.count = art, seed, count

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, number: int) -> list[Tensor]:
        cv2.setNumThreads(0)
        dice = np.random.default_rng([self.seed, number])
        lessons = [lesson(scene, dice) for scene in training_scenes(self.art, dice, FRESH)]
        return [torch.from_numpy(np.stack(arrays)) for arrays in zip(*lessons, strict=True)]


class Optimiser:
    """Muon for the hidden layers, where it needs far fewer steps than AdamW, and AdamW for the other weights."""

    def __init__(self, nets: Nets) -> None:
        self.nets = nets
        hidden = [
            weights
            for weights in nets.parameters()
            if weights.ndim > 1 and weights[0].numel() > 32 and len(weights) > 20
        ]
        others = [weights for weights in nets.parameters() if all(weights is not other for other in hidden)]
        # Muon takes only matrices, so it is given views that share each convolution's memory.
        self.matrices = {weights: self._matrix(weights.detach()) for weights in hidden}
        self.both = [
            torch.optim.Muon(self.matrices.values(), weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True),
        ]

    @staticmethod
    def _matrix(weights: Tensor) -> Tensor:
        return weights.movedim(1, -1).view(len(weights), -1)

    def step(self, loss: Tensor, rate: float) -> None:
        self.nets.zero_grad()
        torch.autograd.backward(loss)
        for net in self.nets.children():
            torch.nn.utils.clip_grad_norm_(net.parameters(), 3)
        for weights, matrix in self.matrices.items():
            matrix.grad = None if weights.grad is None else self._matrix(weights.grad)
        for optimiser in self.both:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()


def train(art: Artwork, file: Path, steps: int, batch: int, seed: int) -> None:
    """Train from nothing, and write the weights to `file`."""
    torch.manual_seed(seed)
    torch.backends.cudnn.benchmark = True
    on_gpu, started = torch.cuda.is_available(), time.monotonic()
    device, workers = "cuda" if on_gpu else "cpu", max((os.cpu_count() or 1) - 2, 1)
    packs = iter(
        DataLoader(
            Packs(art, seed, HEAD_START + steps), None, num_workers=workers, pin_memory=on_gpu, prefetch_factor=6
        )
    )
    nets = Nets().to(device).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = Optimiser(nets)
    # Drawing a scene costs more than learning from it, so each is kept for a while and seen in several lights.
    kept: list[Tensor] = []
    room, recent = FRESH * (2000 if on_gpu else 300), torch.zeros(len(NAMES), device=device)
    for number, pack in enumerate(packs):
        kept = kept or [torch.empty(room, *part.shape[1:], dtype=part.dtype, device=device) for part in pack]
        for store, part in zip(kept, pack, strict=True):
            store[number * FRESH % room :][:FRESH].copy_(part, non_blocking=True)
        if (step := number - HEAD_START + 1) < 1:
            continue
        some = torch.randint(min(number * FRESH, room), (batch,), device=device)
        images, *truth = (store[some] for store in kept)
        wrong = losses(nets, photographed(images.permute(0, 3, 1, 2).contiguous() / 255), *truth)
        optimiser.step(wrong.sum(), rate=3e-3 * min(step / 100, 1, 1.5 * (1 - step / steps) + 0.003))
        recent.lerp_(wrong.detach(), max(1 / step, 0.01))
        if step % 500 == 0 or step in (1, steps):
            torch.save(nets.state_dict(), file)
            figures = ", ".join(f"{name} {loss:.3f}" for name, loss in zip(NAMES, recent.tolist(), strict=True))
            print(f"Step {step}, {time.monotonic() - started:.0f} s: {figures}", flush=True)
