"""The optimisers and the schedule of their rates."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from seq2seq.model.decoders.base import OutputLayer
from seq2seq.training.recipe import Recipe


class Muon(torch.optim.Optimizer):
    """Momentum, with each matrix's update made nearly orthogonal (Jordan et al. 2024).

    torch.optim.Muon always does this in bfloat16, which many CPUs can only emulate.
    This one follows the caller's autocast.
    """

    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                if matrix.grad is None:
                    continue
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                momentum.lerp_(matrix.grad, 0.1)
                update = _orthogonalize(matrix.grad.lerp(momentum, 0.9))
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                # This scale gives the update AdamW's size, so that one rate serves both.
                matrix.add_(update, alpha=-group["lr"] * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonalize(matrix: Tensor) -> Tensor:
    tall = matrix.size(0) > matrix.size(1)
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-12)
    for _ in range(4):  # Newton-Schulz steps, which push every singular value towards 1
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.T if tall else x


def build_optimizers(network: nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    modules = list(network.modules())
    tables = {module.weight for module in modules if isinstance(module, nn.Embedding)}
    outputs = {module.table.weight for module in modules if isinstance(module, OutputLayer)}
    embeddings, matrices, rest = [], [], []
    for weight in network.parameters():
        if not weight.requires_grad:
            continue
        if weight in tables:
            embeddings.append(weight)
        elif weight.dim() == 2 and min(weight.shape) > 1 and weight not in outputs:
            matrices.append(weight)
        else:
            rest.append(weight)

    rate, decay = recipe.learning_rate, recipe.weight_decay
    muon = recipe.optimizer == "muon"
    groups = [
        {"params": embeddings, "lr": recipe.embedding_rate},
        {"params": rest, "weight_decay": 0.0},
        {"params": [] if muon else matrices, "weight_decay": decay},
    ]
    optimizers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), weight_decay=0.002, fused=True)
    ]
    if muon and matrices:
        optimizers.append(Muon(matrices, rate, decay))
    for optimizer in optimizers:
        for group in optimizer.param_groups:
            group["peak_lr"] = group["lr"]
    return optimizers


def set_rates(
    optimizers: list[torch.optim.Optimizer], recipe: Recipe, step: int, done: float
) -> None:
    """Warm up, hold, then fall in a line over the last `decay_share` of the budget."""
    warm = min(1.0, (step + 1) / (recipe.warmup_steps + 1))
    left = min(1.0, (1 - done) / recipe.decay_share) if recipe.decay_share else 1.0
    factor = warm * (recipe.final_rate + (1 - recipe.final_rate) * left)
    for optimizer in optimizers:
        for group in optimizer.param_groups:
            group["lr"] = group["peak_lr"] * factor
