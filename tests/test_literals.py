"""What the rules make of numbers, times and names, before any model sees them."""

import pytest

from seq2seq.text.segments import whole_segment


def renderings(translator, text):
    vocabulary = translator.model(translator.detect(text)).vocabulary
    return [literal.reading.rendering for literal in whole_segment(text, vocabulary).literals]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("It is five past six.", ["6:05"]),
        ("We left at a quarter to one.", ["12:45"]),
        ("Come at seven thirty in the evening.", ["7:30"]),
        ("We need five to six people.", ["五", "六"]),
        ("Two thirds of them agreed.", ["三分之二"]),
        ("He asked a third time.", ["三"]),
        ("She came in twenty-first.", ["二十一"]),
        ("It opens on the third of May.", ["5月3日"]),
        ("Shoes are 15% off today.", ["8.5折"]),
        ("Wait a second.", []),
        ("Salt & pepper, please.", []),
        ("现在差五分八点。", ["7:55"]),
        ("这支笔一块五。", ["1.5 yuan"]),
        ("他身高一米七五。", ["1.75 meters"]),
        ("我吃了五块三明治。", ["five"]),
        ("他三十多岁。", ["more than thirty"]),
        ("来了二十多万人。", ["more than 200,000"]),
        ("他住在七楼。", ["seventh"]),
        ("今天是第七天。", ["seventh"]),
        ("这双鞋打八五折。", ["15% off"]),
    ],
)
def test_quantities(translator, text, wanted):
    assert renderings(translator, text) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("老师说周文静今天不来了。", ["Zhou Wenjing"]),
        ("这是我朋友何志强。", ["He Zhiqiang"]),
        ("欧阳雪峰和王小雨来了。", ["Ouyang Xuefeng", "Wang Xiaoyu"]),
        ("这段时间我很忙。", []),
        ("这张画很贵。", []),
        ("别忘了查字典。", []),
        ("请向左转。", []),
        ("我爱吃韩国菜。", []),
        ("鲍勃来了。", []),
    ],
)
def test_names_are_told_from_words(translator, text, wanted):
    assert renderings(translator, text) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("科瓦尔斯基来了。", ["Kovalski"]),
        ("我认识米洛·卡洛斯基。", ["Milo Kaloski"]),
        ("汤姆斯塔诺也在。", ["Stano"]),
        ("请找布兰科夫博士。", ["Blankov"]),
        ("汤姆戴着帽子。", []),
        ("他的普通话特别好。", []),
        ("我买了巧克力和汉堡。", []),
        ("她是葡萄牙人。", []),
        ("她有一丝丝紧张。", []),
    ],
)
def test_foreign_names_are_sounded_out(translator, text, wanted):
    assert renderings(translator, text) == wanted
