"""Both stages on the real SmolVLM. To suit a CPU, the prompts are cut to their drafts, and the pictures are tiny."""

import json
import re
import shutil
import sys

import pytest

from tracewind.finetuning.recipe import read_recipe

from .conftest import lines_of, report_in, tracewind

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
RECIPE = """
[sft]
learning_rate = 5e-4
lr_scheduler_type = "constant"
activation_checkpointing = false
[grpo]
learning_rate = 2e-5
num_generations = 8
per_device_train_batch_size = 8
gradient_accumulation_steps = 1
activation_checkpointing = false
[processor]
size = { longest_edge = 64 }
max_image_size = { longest_edge = 64 }
image_seq_len = 1
"""
STEPS = 2  # With many more, it copies so well that a group's replies are all the same.


@pytest.fixture(scope="module")
def folder(pairs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stages")
    (folder / "recipe.toml").write_text(RECIPE)
    for path in shutil.copytree(pairs, folder / "pairs").glob("*.jsonl"):
        samples = lines_of(path)
        for sample in samples:
            _, user, answer = sample["messages"]
            draft = re.search("<draft>(.*)</draft>", user["content"][-1]["text"], re.DOTALL)[1]
            user["content"] = [{"type": "image"}, {"type": "text", "text": f"Repeat this code:{draft}"}]
            sample |= {"messages": [user, answer], "images": sample["images"][-1:]}
        reserved = json.dumps(samples[0]).replace("Repeat", "<image>")
        path.write_text("\n".join([*map(json.dumps, samples), reserved]))
    yield folder
    shutil.rmtree(folder)  # Each model is a gigabyte.


def finetune(folder, stage, model, steps):
    given = ("--data", folder / "pairs", "--model", model, "--out", folder / stage, "--steps", steps)
    return tracewind("finetune", stage, *given, "--lora", "--recipe", folder / "recipe.toml", "--debug")


@pytest.fixture(scope="module")
def tuned(folder):
    result = finetune(folder, "sft", MODEL, STEPS)
    assert result.exit_code == 0, result.output
    return report_in(folder / "sft")


def test_the_held_out_loss_falls(tuned):
    assert (tuned["metric"], tuned["steps"]) == ("loss", STEPS)
    assert tuned["after"] < tuned["before"] / 2


def test_a_pair_with_a_reserved_word_is_left_out(tuned, pairs):
    assert tuned["held_out"] == len(lines_of(pairs / "held_out.jsonl"))


def test_a_run_goes_on_from_its_last_whole_checkpoint(folder, tuned):
    (folder / "sft/checkpoint-99").mkdir()
    result = finetune(folder, "sft", MODEL, STEPS + 1)
    assert result.exit_code == 0, result.output
    report = report_in(folder / "sft")
    assert (report["steps"], report["before"]) == (STEPS + 1, tuned["before"])
    assert report["history"][:STEPS] == tuned["history"][:STEPS]
    assert report["after"] < tuned["before"] / 2


def test_another_run_is_not_mixed_into_the_folder(folder, tuned):
    result = finetune(folder, "sft", "another/model", STEPS)
    assert result.exit_code == 1
    assert "differs in its model" in result.stderr


def test_grpo_steps_on_rewards_that_differ(folder, tuned):
    from safetensors import safe_open

    result = finetune(folder, "grpo", folder / "sft", 1)
    assert result.exit_code == 0, result.output
    report = report_in(folder / "grpo")
    assert (report["metric"], report["steps"]) == ("reward", 1)
    assert -1 <= report["before"] <= 0
    assert -1 <= report["after"] <= 0
    groups = [each["group"] for each in lines_of(folder / "grpo/rewards.jsonl") if not each["held_out"]]
    assert max(len({each["value"] for each in group if not each["failure"]}) for group in groups) > 1
    before, after = (safe_open(folder / stage / "model.safetensors", "pt") for stage in ("sft", "grpo"))
    name = next(name for name in after.offset_keys() if "text_model" in name and "q_proj" in name)
    assert not before.get_tensor(name).equal(after.get_tensor(name))


def test_the_defaults_are_the_papers():
    paper = read_recipe("paper")
    assert paper.model == "Qwen/Qwen2.5-VL-32B-Instruct"
    wanted = {"learning_rate": 2e-5, "lr_scheduler_type": "cosine", "warmup_steps": 0.1, "weight_decay": 0.01}
    assert wanted.items() <= paper.sft.items()
    assert read_recipe("small").sft["lr_scheduler_type"] == "cosine"


def test_what_is_missing_is_named(pairs, tmp_path, monkeypatch):
    def complaint(data, *more):
        result = tracewind("finetune", "sft", "--data", data, "--out", tmp_path / "run", *more)
        assert result.exit_code == 1
        return result.stderr

    assert "Run `tracewind data pairs" in complaint(tmp_path)
    assert "Name paper, small or a TOML file" in complaint(pairs, "--recipe", "large")
    monkeypatch.delitem(sys.modules, "tracewind.finetuning.tuning", raising=False)
    monkeypatch.setitem(sys.modules, "peft", None)
    assert "pip install 'tracewind[finetune]'" in complaint(pairs)
