"""Set up TRL's trainer for each stage."""

import json
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import torch
from datasets import Dataset, Image, List
from peft import LoraConfig
from transformers import AutoProcessor
from transformers.utils import is_torch_bf16_gpu_available
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from tracewind.core.errors import TracewindError
from tracewind.finetuning.reward import rewards
from tracewind.finetuning.run import Run
from tracewind.finetuning.samples import Sample

ROOM_FOR_A_REPLY = 1.5  # Times the longest answer in the data. A model that rambles on is cut off there.
REWARDS = "rewards.jsonl"


def trainer_for(run: Run) -> Any:
    try:
        processor = AutoProcessor.from_pretrained(run.model, padding_side="left", **run.recipe.processor)
    except (OSError, ValueError) as error:
        raise TracewindError(
            f"{run.model} cannot be loaded. Name a vision model on the hub, or its folder. ({error})"
        ) from None
    if not hasattr(processor, "image_processor"):
        raise TracewindError(f"{run.model} takes no images. Name a vision model, such as {run.recipe.model}.")
    given = {
        "processing_class": processor,
        "train_dataset": _dataset(run, run.training, processor),
        "eval_dataset": _dataset(run, run.held_out, processor),
        "peft_config": _configured(LoraConfig, run.recipe.lora) if run.lora else None,
    }
    if run.stage == "sft":
        # Cutting a sample short would cut off its answer.
        return SFTTrainer(run.model, args=_arguments(SFTConfig, run, max_length=None), **given)
    longest = max(len(processor.tokenizer.encode(each.texts[-1])) for each in (*run.training, *run.held_out))
    room = round(ROOM_FOR_A_REPLY * longest)
    arguments = _arguments(GRPOConfig, run, max_completion_length=room, num_generations_eval=1)
    return GRPOTrainer(run.model, _reward_function(run), args=arguments, **given)


def _arguments(kind: Any, run: Run, **own: object) -> Any:
    has_gpu = torch.accelerator.is_available()
    bf16 = is_torch_bf16_gpu_available() if has_gpu else bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    usual = {
        "use_cpu": not has_gpu,
        "bf16": bf16,
        # Weights that are trained need 32 bits, or small updates are rounded away.
        "model_init_kwargs": {"dtype": "bfloat16" if bf16 and run.lora else "float32"},
        "per_device_eval_batch_size": 1,
        "logging_steps": 1,
        "save_total_limit": 2,
    }
    chosen = {"output_dir": str(run.out.path)} | ({"max_steps": run.steps} if run.steps else {})
    return _configured(kind, usual | own | getattr(run.recipe, run.stage) | chosen)


def _configured(kind: Any, settings: dict[str, Any]) -> Any:
    try:
        return kind(**settings)
    except (TypeError, ValueError) as error:
        raise TracewindError(f"{kind.__name__} refuses a setting: {error}. Correct the recipe.") from None


def _dataset(run: Run, samples: Sequence[Sample], processor: Any) -> Any:
    """A page that shows a word such as `<image>` is left out, since the tokenizer would obey it."""
    reserved = [each.content for each in processor.tokenizer.added_tokens_decoder.values() if each.special]
    rows = [
        {
            "prompt": list(each.messages[:-1]),
            "completion": list(each.messages[-1:]),
            "images": [str(run.data.inside(name)) for name in each.images],
            "pair": [each.page, each.section],
        }
        for each in samples
        if not any(token in text for text in each.texts for token in reserved)
    ]
    if not rows:
        raise TracewindError(f"Every pair of a split holds words that {run.model} reserves. Add other designs.")
    return Dataset.from_list(rows).cast_column("images", List(Image()))


def _reward_function(run: Run) -> Callable[..., list[float]]:
    held_out = [[each.page, each.section] for each in run.held_out]

    def pixels(completions: list[Any], pair: list[list[str]], trainer_state: Any, **_: object) -> list[float]:
        """TRL passes the data's columns by name. Each group is logged, with its replies."""
        values = []
        for (page, section), group in groupby(zip(pair, completions, strict=True), lambda each: each[0]):
            replies = [completion[0]["content"] for _, completion in group]
            earned = rewards(run.data.inside(page), section, replies)
            values += [each.value for each in earned]
            line = {
                "step": trainer_state.global_step,
                "held_out": [page, section] in held_out,
                "page": page,
                "section": section,
                "group": [vars(each) | {"reply": reply} for each, reply in zip(earned, replies, strict=True)],
            }
            with run.out.inside(REWARDS).open("a") as log:
                log.write(f"{json.dumps(line)}\n")
        return values

    return pixels
