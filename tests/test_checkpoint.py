import hashlib
import json
import shutil

import pytest

from seq2seq import CheckpointError, Translator, checkpoint, sources
from tests.conftest import VERSION_1


def test_version_1_still_opens():
    expected = json.loads((VERSION_1.parent / "version-1.json").read_text("utf-8"))
    translator = Translator.load(VERSION_1)
    for name, wanted in expected["decoders"].items():
        (sentence,) = translator.translate(expected["source"], name, beam=1).sentences
        assert sentence.text == wanted["text"]
        assert sentence.probabilities == pytest.approx(wanted["probabilities"], abs=1e-3)


def test_saving_what_was_loaded_changes_no_byte(tmp_path):
    checkpoint.save(checkpoint.load(VERSION_1 / "zh-en"), tmp_path / "copy")
    assert checkpoint.read_config(tmp_path / "copy") == checkpoint.read_config(VERSION_1 / "zh-en")


def test_the_packaged_weights_are_within_their_size_limits():
    for folder in checkpoint.find(sources.PACKAGED):
        sizes = [path.stat().st_size for path in folder.rglob("*")]
        assert sum(sizes) <= 30e6
        assert max(sizes) <= 15e6


def test_the_classic_decoders_had_the_same_training(translator):
    for model in translator.models.values():
        records = [record for name, record in model.config.decoders.items() if name != "lexical"]
        assert len({(record.updates, record.target_tokens) for record in records}) == 1


def edit(folder, change):
    path = folder / "config.json"
    config = json.loads(path.read_text("utf-8"))
    change(config)
    path.write_text(json.dumps(config), "utf-8")


def replace_and_record(folder, name, data):
    (folder / name).write_bytes(data)
    record = {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
    edit(folder, lambda config: config["files"].update({name: record}))


DAMAGE = {
    "incomplete": lambda x: (x / "decoders/luong.safetensors").unlink(),
    "truncated": lambda x: (x / "encoder.safetensors").write_bytes(b"12"),
    "another checkpoint": lambda x: (x / "shared.safetensors").write_bytes(
        (x / "shared.safetensors").read_bytes()[::-1]
    ),
    "not the tokenizer": lambda x: shutil.copy(x / "source.model", x / "target.model"),
    "is damaged": lambda x: (x / "config.json").write_text('{"format": "seq'),
    "other kind of model": lambda x: (x / "config.json").write_text('{"model_type": "bert"}'),
    "Upgrade": lambda x: edit(x, lambda c: c.update(format_version=2, architecture=None)),
    "hidden_size": lambda x: edit(x, lambda c: c["architecture"].update(hidden_size=10**9)),
    "too large for": lambda x: edit(x, lambda c: c["architecture"].update(hidden_size=2048)),
    "do not match the sizes": lambda x: edit(x, lambda c: c["architecture"].update(hidden_size=8)),
    "no file of a checkpoint": lambda x: edit(
        x, lambda c: c["files"].update({"../a": c["files"]["source.model"]})
    ),
    "size limit": lambda x: edit(x, lambda c: c["files"]["source.model"].update(size=10**12)),
    "tokenizers do not have": lambda x: replace_and_record(
        x, "target.model", (x / "source.model").read_bytes()
    ),
    "deserializing": lambda x: replace_and_record(x, "encoder.safetensors", b"\x80\x04" * 50_000),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_damage_gets_one_line_that_names_it(tiny, cause):
    DAMAGE[cause](tiny / "zh-en")
    with pytest.raises(CheckpointError, match=cause) as error:
        Translator.load(tiny)
    assert "\n" not in str(error.value)


def test_a_missing_folder_is_not_replaced_by_the_packaged_model(tmp_path):
    with pytest.raises(CheckpointError, match="not a folder"):
        Translator.load(tmp_path / "absent")
    with pytest.raises(CheckpointError, match="holds no checkpoint"):
        Translator.load(tmp_path)
