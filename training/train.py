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
    optimiser = torch.optim.AdamW(nets.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    # Drawing a scene costs more than learning from it, so each is kept for a while and seen in several lights.
    room, kept, recent = FRESH * (2000 if on_gpu else 300), [], torch.zeros(len(NAMES), device=device)
    for number, pack in enumerate(packs):
        kept = kept or [torch.empty(room, *part.shape[1:], dtype=part.dtype, device=device) for part in pack]
        for store, part in zip(kept, pack, strict=True):
            store[number * FRESH % room :][:FRESH].copy_(part, non_blocking=True)
        if (step := number - HEAD_START + 1) < 1:
            continue
        optimiser.param_groups[0]["lr"] = 3e-3 * min(step / 200, 1, 1.5 * (1 - step / steps) + 0.003)
        some = torch.randint(min(number * FRESH, room), (batch,), device=device)
        images, *truth = (store[some] for store in kept)
        wrong = losses(nets, photographed(images.permute(0, 3, 1, 2).contiguous() / 255), *truth)
        optimiser.zero_grad()
        wrong.sum().backward()  # type: ignore[no-untyped-call]
        for net in nets.children():
            torch.nn.utils.clip_grad_norm_(net.parameters(), 3)
        optimiser.step()
        recent.lerp_(wrong.detach(), max(1 / step, 0.01))
        if step % 500 == 0 or step in (1, steps):
            torch.save(nets.state_dict(), file)
            figures = ", ".join(f"{name} {loss:.3f}" for name, loss in zip(NAMES, recent.tolist(), strict=True))
            print(f"Step {step}, {time.monotonic() - started:.0f} s: {figures}", flush=True)
