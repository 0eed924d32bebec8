import json
import subprocess
import sys

import pytest
import sacrebleu

from seq2seq import Translator
from tests import toy
from tests.conftest import VERSION_1

TEXT = "今天的风很大。"


def test_translate_and_compare_print_what_the_api_returns(cli, translator, tmp_path):
    assert cli("translate", TEXT).out == translator.translate(TEXT).text + "\n"
    printed = cli(
        "translate", TEXT, "--json", "--decoder", "luong", "--beam", 2, "--plot", tmp_path / "a.svg"
    )
    assert json.loads(printed.out) == translator.translate(TEXT, "luong", beam=2).to_dict()
    printed = cli(
        "compare", TEXT, "--json", "--decoder", "plain,luong", "--plot", tmp_path / "b.PNG"
    )
    assert list(json.loads(printed.out)) == ["plain", "luong"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.svg", "b.PNG"]


def test_standard_input_is_answered_line_by_line(translator):
    command = [sys.executable, "-m", "seq2seq", "translate"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        for line in (TEXT, "", "The wind is strong."):
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline() == translator.translate(line).text + "\n"
    assert process.returncode == 0


def test_a_file_is_translated_line_for_line(cli, translator, tmp_path):
    lines = [TEXT, "", "OK", "我们在家里吃晚饭。", "门开着。", "他在等你。"]
    (tmp_path / "a.txt").write_bytes("\r\n".join(lines).encode("gb18030"))
    assert cli("translate", "--input", tmp_path / "a.txt", "--output", tmp_path / "b.txt").code == 0
    expected = [translator.translate(line, direction="zh-en").text for line in lines]
    assert (tmp_path / "b.txt").read_text("utf-8").splitlines() == expected
    assert cli("translate", "--input", tmp_path / "a.txt", "--output", tmp_path / "a.txt").refused(
        "is the input"
    )


def test_a_csv_opens_in_excel(cli, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,Good morning.\n", "utf-8")
    cli("translate", "--input", tmp_path / "a.csv", "--output", tmp_path / "b.csv")
    assert (
        (tmp_path / "b.csv")
        .read_bytes()
        .startswith(b"\xef\xbb\xbfid,text,translation\r\n1,Good morning.,")
    )


def test_evaluate_agrees_with_sacrebleu_and_records(cli, tiny, tmp_path):
    pairs = toy.write_pairs(tmp_path / "pairs.tsv", "en", "zh")
    printed = cli(
        "evaluate",
        pairs,
        "--model",
        tiny,
        "--decoder",
        "plain",
        "--json",
        "--record",
        "toy",
        "--plot",
        tmp_path / "a.png",
    )
    scores = json.loads(printed.out)["plain"]
    translator = Translator.load(tiny)
    outputs = [x.text for x in translator.translate_many([row["zh"] for row in toy.ROWS], "plain")]
    references = [[row["en"] for row in toy.ROWS]]
    assert scores["bleu"] == pytest.approx(
        sacrebleu.corpus_bleu(outputs, references).score, abs=0.01
    )
    assert scores["chrf"] == pytest.approx(
        sacrebleu.corpus_chrf(outputs, references).score, abs=0.01
    )
    assert scores["bleu_interval"][0] < scores["bleu"] < scores["bleu_interval"][1]
    assert scores["worst"][0]["chrf"] < scores["chrf"]
    assert sum(band["sentences"] for band in scores["by_length"]) == len(toy.ROWS)
    assert translator.model("zh-en").config.decoders["plain"].scores["toy"].bleu == scores["bleu"]
    assert f"{scores['bleu']:.1f}" in (tiny / "README.md").read_text("utf-8")
    assert "Worst for luong" in cli("evaluate", pairs, "--model", tiny, "--decoder", "luong").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["translate", TEXT, "--decoder", "best"], "No decoder 'best'"),
        (["translate", TEXT, "--beam", "wide"], "invalid int"),
        (["translate", TEXT, "--plot", "a.doc"], "png, svg, pdf"),
        (["translate", TEXT, "--output", "absent/a.txt"], "no folder"),
        (["translate", "--input", "absent.txt"], "no file absent.txt"),
        (["translate", "Привет, как дела?"], "not Chinese"),
        (["evaluate", "absent.tsv"], "no file"),
        (["train", "--out", "absent"], "Name a file"),
        (["train", "a.tsv", "--out", "absent", "--preset", "huge"], "No preset"),
        (["train", "a.tsv", "--out", "absent", "--minutes", "-1"], "minutes"),
        (["publish", "model", "no-owner"], "with its owner"),
    ],
)
def test_a_mistake_gets_one_line(cli, arguments, cause, monkeypatch):
    monkeypatch.setenv("SEQ2SEQ_MODEL", str(VERSION_1))
    outcome = cli(*arguments)
    assert outcome.refused(cause)
    assert outcome.err.count("\n") == 1
