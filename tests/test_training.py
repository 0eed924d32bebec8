import bz2
import errno
import functools
import json
import random
import shutil
import signal
import subprocess
import sys
import time
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest
import torch

from seq2seq import AttnDecoderRNN, DecoderRNN, Translator, checkpoint, sources
from seq2seq.files.pairs import read_pairs
from seq2seq.training.cleaning import fingerprint
from seq2seq.training.corpus import read_corpus
from seq2seq.training.english import english_senses
from seq2seq.training.recipe import CorpusPart, Recipe
from seq2seq.training.variations import clauses, with_list, with_name
from seq2seq.ui import examples
from tests import standin, toy
from tests.conftest import ROOT, VERSION_1

EXAMPLE = ROOT / "examples" / "local_decoder.py"
MODULE = [sys.executable, "-m", "seq2seq"]


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    """Sums come out the same to the bit only on the same number of threads."""
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    torch.set_num_threads(1)


@pytest.fixture
def command(tmp_path):
    pairs = toy.write_pairs(tmp_path / "pairs.tsv")

    def build(out, steps=40, **settings):
        settings = {"decoders": ["positional", "lexical"], "save_seconds": 0} | settings
        recipe = toy.write_recipe(tmp_path / "recipe.toml", **settings)
        return [
            "train",
            str(pairs),
            "--preset",
            str(recipe),
            "--out",
            str(tmp_path / out),
            "--steps",
            str(steps),
        ]

    return build


def weights(folder):
    return checkpoint.load(folder / "zh-en").network.state_dict()


def stop_midway(arguments, state, how):
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        while not state.exists() and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(how)
        return process.communicate()[1]


def test_training_learns_and_leaves_its_records(cli, command, tmp_path):
    with (tmp_path / "pairs.tsv").open("a", encoding="utf-8") as file:
        file.write("没有英文。\t\n我喜欢红猫。\tI like the red cat.\n")
    outcome = cli(*command("out", steps=120, save_seconds=60))
    assert "Dropped 1: one side is empty" in outcome.err
    assert "Dropped 1: a repeat" in outcome.err
    folder = tmp_path / "out" / "zh-en"
    first, *_, last = map(json.loads, (folder / "metrics.jsonl").read_text().splitlines())
    assert first["bleu"]["lexical"] < 10 < 35 < last["bleu"]["lexical"]
    assert (folder / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert [probe.step for probe in checkpoint.load(folder).probes["lexical"]] == [0, 120]
    assert cli(*command("out")).refused("already holds a finished model")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_resumes_exactly(cli, command, tmp_path, how):
    said = stop_midway(
        MODULE + command("broken"), tmp_path / "broken/zh-en.unfinished/state.safetensors", how
    )
    assert "Traceback" not in said
    assert cli(*command("broken", seed=2)).refused("other settings")
    assert "Resuming at update" in cli(*command("broken")).err
    cli(*command("whole"))
    torch.testing.assert_close(
        weights(tmp_path / "broken"), weights(tmp_path / "whole"), atol=0, rtol=0
    )


def test_training_state_of_version_1_still_resumes(cli, command, tmp_path):
    shutil.copytree(VERSION_1.with_name("state-1"), tmp_path / "out")
    assert "Resuming at update 120." in cli(*command("out", 125, decoders=["lexical"])).err
    last = (tmp_path / "out" / "zh-en" / "metrics.jsonl").read_text().splitlines()[-1]
    assert json.loads(last)["bleu"]["lexical"] > 35


def test_a_full_disk_leaves_the_last_save_whole(cli, command, tmp_path, monkeypatch):
    write, saves = Path.write_bytes, []

    def fill_up(path, data):
        saves.extend([path] * ("state" in path.name))
        if len(saves) == 4:
            write(path, data[:100])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_up)
        assert cli(*command("out", steps=6)).refused("no space")
    assert "Resuming at update 3." in cli(*command("out", steps=6)).err


def test_a_loss_that_is_not_finite_stops_the_run(cli, command, tmp_path):
    assert cli(*command("out", embedding_rate=1e38)).refused("not finite")
    assert not (tmp_path / "out" / "zh-en").exists()


def test_two_processes_equal_one_and_resume(cli, command, tmp_path):
    # Each process draws its own dropout, and Adam magnifies rounding in a gradient that is zero.
    settings = {"steps": 12, "decoders": ["plain", "luong"], "dropout": 0.0, "word_dropout": 0.0}
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
    ]
    torchrun += [f"--master-port={standin.free_port()}", "-m", "seq2seq"]
    two = torchrun + command("two", **settings)
    stop_midway(two, tmp_path / "two/zh-en.unfinished/state.safetensors", signal.SIGTERM)
    assert (
        "Resuming at update"
        in subprocess.run(two, capture_output=True, text=True, check=True).stderr
    )
    cli(*command("one", **settings))
    torch.testing.assert_close(
        weights(tmp_path / "two"), weights(tmp_path / "one"), atol=5e-3, rtol=0
    )


def test_the_tutorial_preset_builds_the_tutorials_model_for_any_language(cli, tmp_path):
    pairs = toy.write_pairs(tmp_path / "eng-fra.txt", "en", "fr")
    assert (
        cli("train", pairs, "--preset", "tutorial", "--out", tmp_path / "out", "--steps", 2).code
        == 0
    )
    translator = Translator.load(tmp_path / "out")
    network = translator.model("fr-en").network
    assert [type(each) for each in network.decoders.values()] == [DecoderRNN, AttnDecoderRNN]
    assert network.shared is None
    assert [name.split(".")[-2] for name, _ in network.encoder.named_parameters()] == [
        "embedding",
        *["rightward"] * 4,
    ]
    ((_, example),) = examples.examples(translator)
    assert translator.translate(example).direction == "fr-en"


def test_an_own_decoder_joins_a_frozen_model_and_loads_only_when_named(cli, tmp_path, caplog):
    pairs, out = toy.write_pairs(tmp_path / "pairs.tsv"), tmp_path / "out"
    cli(
        "train",
        pairs,
        "--preset",
        "decoder",
        "--from",
        VERSION_1,
        "--decoder-file",
        EXAMPLE,
        "--out",
        out,
        "--steps",
        3,
    )
    before, after = (checkpoint.read_config(each / "zh-en").files for each in (VERSION_1, out))
    assert {name for name in after if after[name] != before.get(name)} == {
        "decoders/local.safetensors",
        "probes.json",
    }
    assert list(Translator.load(out, decoder_files=[EXAMPLE]).compare("我喜欢红猫。"))[-2:] == [
        "lexical",
        "local",
    ]
    assert "local" not in Translator.load(out).decoders()
    assert "--decoder-file" in caplog.text


def test_fine_tuning_reports_before_and_after_and_spares_the_packaged_weights(cli, tmp_path):
    arguments = [
        "train",
        toy.write_pairs(tmp_path / "pairs.tsv"),
        "--preset",
        "finetune",
        "--steps",
        2,
    ]
    assert cli(*arguments, "--out", sources.PACKAGED).refused("finished model")
    assert cli(*arguments, "--out", sources.PACKAGED / "mine").refused("never written")
    assert (
        "lexical on the dev set, before and after"
        in cli(*arguments, "--from", VERSION_1, "--out", tmp_path / "out").err
    )
    assert len(checkpoint.read_config(tmp_path / "out" / "zh-en").training) == 2


def test_no_sentence_is_on_both_sides_of_the_split(tmp_path):
    path = toy.write_pairs(tmp_path / "pairs.tsv")
    with path.open("a", encoding="utf-8") as file:
        file.writelines(f"{row['zh'][:-1]}啊！\t{row['en'].upper()}\n" for row in toy.ROWS)
    corpus = read_corpus(Recipe(corpus={"mine": CorpusPart(str(path))}), ("zh", "en"))
    train, dev = (
        {fingerprint(x) for pair in pairs for x in pair} for pairs in (corpus.pairs, corpus.dev)
    )
    assert len(dev) > 20
    assert train.isdisjoint(dev)


def test_a_list_grows_alike_on_both_sides():
    pair, words = (
        ("他喜欢这张桌子吗？", "Does he like the table?"),
        [("牛奶", "milk"), ("河", "river")],
    )
    assert with_list(pair, words, {"桌子": ["table"]}, ("zh", "en"), random.Random(0)) in [
        ("他喜欢这张桌子、牛奶和河吗？", "Does he like the table, milk and river?"),
        ("他喜欢这张桌子、河和牛奶吗？", "Does he like the table, river and milk?"),
    ]


def test_a_name_is_swapped_on_both_sides():
    pair, names = ("我见过汤姆。", "I have met Tom."), [("奥斯陆", "Oslo")]
    swapped = with_name(pair, names, {"汤姆": ["Tom"]}, random.Random(0))
    assert swapped == ("我见过奥斯陆。", "I have met Oslo.")


def test_a_pair_is_cut_at_its_comma_only_if_the_clauses_keep_their_order():
    senses, chinese = {"下雨": ["rains"], "回家": ["home"]}, "如果下雨，我们就回家。"
    assert clauses((chinese, "If it rains, we go home."), senses) == [
        ("如果下雨", "If it rains"),
        ("我们就回家。", "we go home."),
    ]
    crossed = (chinese, "We go home, if it rains.")
    assert clauses(crossed, senses) == [crossed]


def test_the_corpus_fills_the_english_dictionarys_gaps():
    chinese = {"颜色": ["color"], "习惯": ["accustomed to"], "扫地": ["sweep"], "我们": ["we"]}
    pairs = [("We swept.", "我们扫地了。")] * 3 + [("We like colours, Zed.", "我们喜欢颜色。")] * 3
    senses = english_senses(chinese, pairs)
    assert [senses[word] for word in ("colours", "accustomed", "swept")] == [
        ["颜色"],
        ["习惯"],
        ["扫地"],
    ]
    assert "zed" not in senses


def test_tatoeba_pairs_come_with_their_credit(cli, tmp_path):
    exports = {
        "fra/fra-eng_links": "1\t7\n2\t8\n2\t99\n",
        "fra/fra_sentences_detailed": '1\tfra\tIl pleut.\tuser1\n2\tfra\tDis "oui".\t\\N\n',
        "eng/eng_sentences_detailed": '7\teng\tIt rains.\tuser2\n8\teng\tSay "yes".\tuser2\n',
    }
    for name, text in exports.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.tsv.bz2").write_bytes(bz2.compress(text.encode()))
    out = tmp_path / "pairs.tsv"
    with standin.serving(functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)) as url:
        assert "CC BY 2.0 FR" in cli("download", "fr-en", "--out", out, "--mirror", url).err
        assert cli("download", "de-en", "--out", tmp_path / "de.tsv", "--mirror", url).refused(
            "language codes"
        )
    assert read_pairs(out, ("fr", "en")) == [
        ("Il pleut.", "It rains."),
        ('Dis "oui".', 'Say "yes".'),
    ]
    assert "#1 (user1) & #7 (user2)" in out.read_text("utf-8")
