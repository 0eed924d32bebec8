"""Files as people save them."""

import csv
import gzip

import pytest

from seq2seq import InputError, bulk
from seq2seq.files.documents import read_blocks
from seq2seq.files.pairs import file_languages, read_pairs
from seq2seq.limits import MAX_TEXT

PAIRS = [
    ("今天下午我們去公園散步。", "This afternoon, we walk in the park."),
    ("他說這本書很有意思。", 'He called the book "interesting".'),
    ("請把門關上。", "Please close the door."),
    ("你明天有時間嗎？", "Are you free tomorrow?"),
]
TSV = "".join(f"{zh}\t{en}\n" for zh, en in PAIRS)


def delimited(separator, rows=PAIRS):
    def quote(cell):
        return '"' + cell.replace('"', '""') + '"' if {separator, '"', ","} & set(cell) else cell

    return "".join(separator.join(map(quote, row)) + "\n" for row in rows)


SAVED = {
    **{
        f"{name}.tsv": TSV.encode(name)
        for name in ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5")
    },
    "crlf.tsv": TSV.replace("\n", "\r\n").rstrip().encode(),
    "blank.tsv": ("\n" + TSV.replace("\n", "\n\t\n\n")).encode(),
    "zipped.tsv.gz": gzip.compress(TSV.encode()),
    "excel.txt": delimited("\t").encode("utf-16"),
    "commas.CSV": delimited(",").encode(),
    "semicolons.csv": delimited(";").encode(),
    "header.csv": ("Chinese,English\n" + delimited(",")).encode(),
    "any-header.csv": ("问题,答案\n" + delimited(",")).encode(),
    "title.csv": ("Lesson 3,\n\n中文,英文\n" + delimited(",")).encode(),
    "comma-title.csv": ("Lesson 3, spring\nZH,EN\n" + delimited(",")).encode(),
    "numbered.csv": delimited(
        ",", [("id", "source", "target"), *((str(i), *x) for i, x in enumerate(PAIRS))]
    ).encode(),
    "cmn.txt": "".join(
        f"{en}\t{zh}\tCC-BY 2.0 (France) Attribution: tatoeba.org #1\n" for zh, en in PAIRS
    ).encode(),
}


@pytest.fixture
def save(tmp_path):
    def write(name, data):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return tmp_path / name

    return write


def shout(path, column=None):
    """The file, with capitals standing in for translation."""
    return "".join(x.write([text.upper() for text in x.texts]) for x in read_blocks(path, column))


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_pairs(save, name):
    path = save(name, SAVED[name])
    assert read_pairs(path, ("zh", "en"), whole=True) == PAIRS
    assert read_pairs(path, ("en", "zh")) == [pair[::-1] for pair in PAIRS]


def test_other_languages_are_told_by_name_or_text(save):
    text = "Go.\tVa !\nRun!\tCours !\n"
    assert (
        file_languages(save("eng-fra.txt", text))
        == file_languages(save("fra.txt", text))
        == ["en", "fr"]
    )
    path = save("mine.txt", "Je vois le chat.\tI see the cat.\nTu es là.\tYou are here.\n")
    assert read_pairs(path, ("en", "fr"))[0] == ("I see the cat.", "Je vois le chat.")


def test_the_encoding_may_show_late_in_a_file(save):
    text = "plain line\n" * 20_000 + "今天下午我们去公园散步。\n"
    assert shout(save("late.txt", text.encode("gb18030"))) == text.upper()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tsv", TSV + "只有一边。\n", "line 5: one side"),
        ("a.csv", delimited(",") + "好的。,Yes, fine.\n", "line 5: 3 cells"),
        ("a.csv", delimited(",") + '好的。,"Fine.\n', "line 5: a quotation mark"),
        ("a.tsv", "你好。\n再见。\n", "two columns"),
        ("a.tsv", "".join(f"{zh}\t{en}\t{en}\n" for zh, en in PAIRS), "could be the pair"),
        ("a.tsv", TSV.encode() * 2000 + b"\xff\xfe\n", "line 8001: not utf-8"),
        ("a.tsv", "好" * (MAX_TEXT + 1), "line 1: past the limit"),
        ("a.tsv", b"PK\x03\x04" + bytes(range(256)) * 9, "not a text file"),
        ("a.tsv", "\n\n", "empty"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_fault_is_named_with_its_line(save, name, data, cause):
    with pytest.raises(InputError, match=cause):
        read_pairs(save(name, data), ("zh", "en"), whole=True)


def test_subtitles_keep_numbers_times_and_tags(save):
    cue = "7\n00:00:01,000 --> 00:00:02,500\n{}\n\n3\n00:00:00,100 --> 00:00:00,900\n{}\n\n"
    path = save(
        "a.srt", cue.format("{\\an8}<i>one that\nwraps.</i>", "- Yes?\n- No.").replace("\n", "\r\n")
    )
    assert shout(path) == cue.format("{\\an8}<i>ONE THAT WRAPS.</i>", "- YES?\n- NO.")
    with pytest.raises(InputError, match="not a subtitle"):
        shout(save("b.srt", "just words\n"))


def test_a_table_keeps_its_other_cells_and_adds_no_formula(save):
    path = save("a.csv", 'Stock list\nID;Item;Price\n007;"a; b";1,50\n\n008;=sum(a1);2\n')
    expected = "Stock list\nID;Item;Price;translation\n"
    expected += '007;"a; b";1,50;"A; B"\n\n008;=sum(a1);2;\'=SUM(A1)\n'
    assert shout(path, "ITEM") == shout(path, "2") == expected.replace("\n", "\r\n")
    with pytest.raises(InputError, match="no column 'name'"):
        shout(path, "name")


def test_one_column_of_prose_is_not_split_at_its_commas(save):
    rows = csv.reader(shout(save("a.csv", "Yes, please.\nNo, thanks.\n")).splitlines())
    assert list(rows) == [["Yes, please.", "YES, PLEASE."], ["No, thanks.", "NO, THANKS."]]


def test_a_word_list_loses_no_row_to_a_word_that_could_be_a_label(save):
    pairs = [("苹果", "apple"), ("句子", "sentence"), ("桌子", "table")]
    assert read_pairs(save("a.csv", delimited(",", pairs)), ("zh", "en")) == pairs


def test_two_columns_of_text_need_a_choice(save):
    with pytest.raises(InputError, match="Choose the column"):
        shout(save("a.tsv", TSV))


def test_an_interrupted_write_leaves_the_old_file(save, tmp_path):
    path = save("out.txt", "old")
    with pytest.raises(KeyboardInterrupt), bulk.open_output(path) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert [(x.name, x.read_text()) for x in tmp_path.iterdir()] == [("out.txt", "old")]
