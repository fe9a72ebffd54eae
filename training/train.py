"""Trains the three networks together, on scenes that other processes draw as it goes."""

import os
import time
from collections.abc import Iterator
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
FRESH = 6
#: Drawing is costly, so the scenes of this many packs are kept, and each is seen in several lights.
KEPT = 1000
#: Training starts, or goes on from a checkpoint, once this many packs have been drawn.
HEAD_START = 100


class Packs(Dataset[list[Tensor]]):
    """The lessons of each invented pack. They follow from the seed and the pack's number, whoever draws them."""

    def __init__(self, art: Artwork, seed: int) -> None:
        self.art, self.seed = art, seed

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


def _batches(packs: Packs, steps: range, batch: int, device: str) -> Iterator[list[Tensor]]:
    """Give a batch of lessons for each step."""
    numbers, workers = range(steps.start, steps.stop + HEAD_START), max((os.cpu_count() or 1) - 2, 1)
    drawn = DataLoader(packs, None, sampler=numbers, num_workers=workers, prefetch_factor=6)
    kept: list[Tensor] = []
    for count, pack in enumerate(drawn):
        kept = kept or [torch.empty(FRESH * KEPT, *part.shape[1:], dtype=part.dtype, device=device) for part in pack]
        for store, part in zip(kept, pack, strict=True):
            store[count % KEPT * FRESH :][:FRESH] = part
        if count >= HEAD_START:
            some = torch.randint(min(count + 1, KEPT) * FRESH, (batch,), device=device)
            yield [store[some] for store in kept]


def train(art: Artwork, file: Path, steps: int, batch: int, seed: int) -> None:
    """Train from nothing and write the weights to `file`. A run that was stopped goes on from its checkpoint."""
    torch.manual_seed(seed)
    torch.backends.cudnn.benchmark = True
    device, checkpoint, started = (
        "cuda" if torch.cuda.is_available() else "cpu",
        file.with_stem("checkpoint"),
        time.time(),
    )
    nets = Nets().to(device).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser, done, recent = Optimiser(nets), 0, torch.zeros(len(NAMES), device=device)
    if checkpoint.exists():
        done, weights = torch.load(checkpoint, map_location=device)
        nets.load_state_dict(weights)
    left = range(done + 1, steps + 1)
    for step, (images, *truth) in zip(left, _batches(Packs(art, seed), left, batch, device), strict=True):
        wrong = losses(nets, photographed(images.permute(0, 3, 1, 2).contiguous() / 255), *truth)
        optimiser.step(wrong.sum(), rate=2.5e-3 * min((step - done) / 100, 1, 1.5 * (1 - step / steps) + 0.003))
        recent.lerp_(wrong.detach(), max(1 / (step - done), 0.005))
        if step % 500 == 0:
            torch.save((step, nets.state_dict()), checkpoint)
            figures = ", ".join(f"{name} {loss:.3f}" for name, loss in zip(NAMES, recent.tolist(), strict=True))
            print(f"Step {step}, {time.time() - started:.0f} s: {figures}", flush=True)
    torch.save(nets.state_dict(), file)
