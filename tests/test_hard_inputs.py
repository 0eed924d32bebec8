"""Text as people really type it, through the packaged model's default decoder."""

import re

import pytest

from seq2seq import InputError

LONG = (
    "虽然外面下着大雨，路上也堵得很厉害，但是孩子们还是坚持要去公园踢足球，"
    "因为这是他们放假前的最后一场比赛，谁都不想错过。"
)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("She’d go.", "She'd go."),
        ("WHERE IS THE STATION?", "Where is the station?"),
        ("dont tell me u r gonna leave", "don't tell me you are going to leave"),
        ("這裡的麵很便宜。", "这里的面很便宜。"),
        ("妳看著我。", "你看着我。"),
        ("我有３只猫!", "我有3只猫！"),
        ("欢迎 来 北京", "欢迎来北京"),
        ("欢\u200b迎来\ufeff北京\u3000", "欢迎来北京"),
    ],
)
def test_spelling_does_not_change_the_result(translator, typed, clean):
    assert translator.translate(typed).text == translator.translate(clean).text


@pytest.mark.parametrize(
    ("text", "patterns"),
    [
        ("欢迎来北京", ["^Welcome to Beijing"]),
        ("The axolotl sneezed.", ["[一-鿿]", "axolotl|螈"]),
        ("他是一位著名的作家。", ["famous|well-known|renowned"]),
        ("我想喝茶", [r"^I\b.* tea\.?$"]),
        ("不", [r"(?i)^(no|not|don't)\b\W*\w*\W*$"]),
        ("他花了358元买了三本书。", ["358", r"^(?!.*(dollar|\$))"]),
        ("这座城市有25万人。", ["250,000"]),
        ("一共是四百七十二个。", ["472"]),
        ("气温是零下12.5度。", ["-12.5"]),
        ("我们下午三点在七楼见。", ["three|3", "seven|7"]),
        ("我买了香蕉、葡萄、西瓜、草莓和梨。", ["banana.*grape.*watermelon.*strawberr.*pear"]),
        ("It is five past six.", ["6:05"]),
        ("The shop closes at 9pm.", ["晚上9点"]),
        ("这个国家有14亿人。", ["1.4 billion"]),
        ("We sold 2.5 million copies.", ["250万"]),
        ("会议在2031年3月14日举行。", ["March 14, 2031"]),
        ("Send €45 to li@example.org by 18:20.", ["€45", "li@example.org", "18:20"]),
        ("我用Python写app。", [r"\bPython\b", r"\bapp", r"^I\b"]),
        ("What does 加油 mean?", ["加油", "什么"]),
        ("I passed 🎉 Let's eat.", ["🎉.*吃"]),
        ("★★★太好看啦(≧▽≦)", ["★★★", re.escape("(≧▽≦)"), "[a-z]"]),
        ("我吃𰻞𰻞面。", ["[𰻞𰻝]{2}", r"\beat|\bate"]),
        ("他写了一个𠀀字。", ["𠀀"]),
        ("林晓峰3比1战胜周子涵。", ["Lin Xiaofeng", "Zhou Zihan", "3-1"]),
        ("她说：“我饿了。”", ['^She \\w+, "I[^"]+hungry\\."$']),
        ('"It is late," Tom said.', ["^“[^“”]+，”汤姆"]),
        ("“别走，外面在下雨。", ['^"[^" ][^"]+$']),
        ("我爱你，我爱你。", ["love you.*love you"]),
        ("会议取消了（老板病了）。", [r"meeting.* \(.*boss.*\)\.$"]),
        ("My sister (a doctor) lives here.", ["[姐妹]（.*医生）.*住"]),
        ("- 买牛奶", ["(?i)^- buy"]),
        ("价格：35元", [r"(?i)^prices?: 35"]),
        ("安装 Visual Studio Code", ["(?i)install.* Visual Studio Code"]),
        ("他住在7号楼803室。", ["Building 7", "Room 803"]),
        ("哈" * 16, ["^.{1,64}$"]),
        ("If it rains, we stay.", ["^[^ ,.]+。$"]),
        (
            "x<y and <unk> & <b>z</b> ${1+1} {{x}} $5_$",
            [*map(re.escape, ["x<y", "&", "<b>z</b>", "${1+1}", "{{x}}", "$5_$"])],
        ),
        (
            LONG,
            [
                "rain",
                "road|traffic|jam",
                "child|kid",
                "park",
                "soccer|football",
                "last|final",
                "miss",
            ],
        ),
    ],
)
def test_what_must_come_through(translator, text, patterns):
    translation = translator.translate(text).text
    assert [pattern for pattern in patterns if not re.search(pattern, translation)] == [], (
        translation
    )
    assert translation.count("<unk>") == text.count("<unk>")


def test_simplified_text_is_not_converted(translator):
    text = "他是一位著名的作家，效果显著。"
    assert translator.translate(text).sentences[0].source == text


def test_an_address_is_one_token_and_ends_no_sentence(translator):
    address = "https://example.org/a?b=1&c=2"
    (sentence,) = translator.translate(f"请看 {address} 上的说明。").sentences
    assert address in map(str.strip, sentence.source_tokens)
    assert address in map(str.strip, sentence.target_tokens)


def test_the_commas_of_a_list_do_not_split_its_sentence(translator):
    assert len(translator.split("We need eggs, rice, salt, oil, tea, and some milk.")) == 1


def test_sentences_and_lines_are_kept(translator):
    assert len(translator.translate("下雨了。我没带伞。你来接我吗？").sentences) == 3
    assert [bool(line) for line in translator.translate("你好\n\n再见").text.split("\n")] == [
        True,
        False,
        True,
    ]
    assert translator.translate("\u3000").text == ""


@pytest.mark.parametrize(
    "text", ["Привет, как дела?", "今日はいい天気ですね。", "Je voudrais une tasse de café, merci."]
)
def test_another_language_gets_a_message(translator, text):
    with pytest.raises(InputError, match="neither Chinese nor English"):
        translator.translate(text)


def test_every_decoder_takes_a_sentence_past_the_models_length(translator):
    text = LONG.replace("。", "，") * 4
    for result in translator.compare(text).values():
        assert "".join(sentence.source for sentence in result.sentences) == text
        for sentence in result.sentences:
            assert sentence.text == "".join(sentence.target_tokens[:-1]).strip()
            assert re.search(r"\w.*,$", sentence.text) or sentence is result.sentences[-1]
