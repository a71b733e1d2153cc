"""Measure a model, train it, save it whole and measure it again. Accelerate may run this in many processes."""

import os

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # TRL reports each run. The hub's library reads this on import.

from typing import Any

import torch
from accelerate import PartialState
from peft import PeftModel
from transformers import AutoModelForImageTextToText, set_seed
from transformers.integrations.deepspeed import unset_hf_deepspeed_config

from tracewind.evaluation.folder import Folder
from tracewind.finetuning.run import METRICS, Report, Run
from tracewind.finetuning.trainers import trainer_for

ADAPTER = "adapter"


def tune(run: Run, earlier: Report | None) -> Report | None:
    """Only the main process returns the report."""
    processes = PartialState(cpu=not torch.accelerator.is_available())
    is_main = processes.is_main_process
    if is_main:
        Folder.claimed(run.out.path, "finetune")
    processes.wait_for_everyone()
    trainer = trainer_for(run)
    before = earlier.before if earlier else _measured(trainer, run)
    report = Report(METRICS[run.stage], before, None, 0, len(trainer.eval_dataset), run.settings)
    if is_main:
        run.save(report)
    checkpoint = run.last_checkpoint()
    trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
    report.steps, report.history = trainer.state.global_step, list(trainer.state.log_history)
    report.after = _measured(trainer, run)
    trainer.save_model(str(run.out.inside(ADAPTER) if run.lora else run.out.path))
    if not is_main:
        return None
    if run.lora:
        _merge(run)
        trainer.processing_class.save_pretrained(run.out.path)
    run.save(report)
    return report


def _measured(trainer: Any, run: Run) -> float:
    set_seed(trainer.args.seed)  # GRPO samples its replies, and both measurements get the same luck.
    return float(trainer.evaluate()[f"eval_{METRICS[run.stage]}"])


def _merge(run: Run) -> None:
    """So that the next stage, or a server, needs only this folder. In 16 bits, a small adapter would be lost."""
    unset_hf_deepspeed_config()  # This process loads the model alone.
    base = AutoModelForImageTextToText.from_pretrained(run.model, dtype="float32")
    merged = PeftModel.from_pretrained(base, run.out.inside(ADAPTER), torch_device="cpu").merge_and_unload()
    merged.save_pretrained(run.out.path)
