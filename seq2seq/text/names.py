"""Chinese personal names, which come out in pinyin."""

from collections.abc import Iterator

import regex

from seq2seq.text.glossary import match_words
from seq2seq.text.normalize import HAN
from seq2seq.text.pinyin import syllables
from seq2seq.text.rules import Literal, name_literal
from seq2seq.text.vocabulary import Vocabulary

_DOUBLE_SURNAMES = "欧阳|司马|上官|诸葛|皇甫|慕容|司徒|令狐|夏侯|公孙"
_SURNAMES = (
    f"{_DOUBLE_SURNAMES}|["
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁"
    "任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严"
    "欧莫孔向常汤康易乔赖文施洪辛柯庄温季俞章鲁葛伍申尤毕聂丛焦柳邢岳齐梅涂祝童纪舒傅萧阎殷翟颜倪樊兰"
    "耿关苗詹靳盛甘裴凌霍虞单解仇查朴牛宁包阮柴蒙鲍华喻祁蒲滕屈饶穆卓古吉缪项褚娄窦戚岑费卜冷晏席卫柏]"
)
_SURNAME_READINGS = {
    "曾": "zeng",
    "单": "shan",
    "解": "xie",
    "仇": "qiu",
    "查": "zha",
    "朴": "piao",
    "翟": "zhai",
    "覃": "qin",
    "缪": "miao",
    "卜": "bu",
}
_NOT_GIVEN = (
    "先生|小姐|老师|太太|女士|医生|教授|经理|同学|"
    "阿姨|叔叔|夫人|老板|师傅|大夫|校长|主任|总|某|氏|家$"
)
_COUNTED = "(?<=[0-9一二两三四五六七八九十几每这那哪上下本半整此各某该])[张周段包]"  # as in 这张画
_NAME = regex.compile(rf"(?!{_COUNTED})({_SURNAMES})(?!{_NOT_GIVEN})({HAN}{{1,2}})")
# Characters that parents often choose, and surnames that are seldom words by themselves.
_GIVEN = (
    "[伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彬鹏辉斌宇浩凯健俊帆旭宁龙林欣"
    "怡婷雪琳晶妍颖倩慧莹佳嘉琪子梓涵轩泽睿晨阳雨思诗梦瑶萱悦文建国志永海春晓小丹云峰波亮飞金兰梅"
    "凤美雅淑珍荣德庆忠福祥瑞鑫博豪毅航昊然铭哲远天月星秋冬青松江山东光成新立安乐心宝莉蕾薇菲洁翔]"
)
_SURELY = (
    f"{_DOUBLE_SURNAMES}|[王李张刘陈杨赵吴周徐孙朱胡郭林郑梁宋唐邓韩冯曹彭肖董潘袁蔡蒋杜魏苏吕卢姚沈"
    "崔谭陆汪廖韦贾邹孟秦邱侯尹薛闫黎陶郝龚邵]"
)
_PLAINLY_A_NAME = regex.compile(
    f"(?:{_SURELY}){_GIVEN}{{1,2}}|[何黄马高罗谢许田叶程钟姜夏范丁顾]{_GIVEN}{{2}}"
)
# The tagger also takes phrases for names, and foreign names that begin like a surname.
_LIKE_A_NAME = regex.compile(
    "(?!.+[的了是在里和为些会让儿呀吗呢吧们来去到把被很不都斯尔莎勃茜伊姆]|[乔汤鲍吉梅].$)"
    f"(?:{_SURELY}|.+{_GIVEN})"
)
_INTRODUCED = regex.compile(r"(?<=[我他她]叫|名叫|名字是|名字叫)\p{Han}{2,3}(?!\p{Han})")


def find_names(sentence: str, vocabulary: Vocabulary) -> Iterator[Literal]:
    """In order of precedence; they may overlap."""
    if not _NAME.search(sentence):
        return
    words = match_words(sentence, vocabulary.glossary)
    inside = {index for start, end in words for index in range(start + 1, end)}
    possible = {
        (match.start(), match.start() + size)
        for match in _NAME.finditer(sentence, overlapped=True)
        for size in range(len(match[1]) + 1, len(match[0]) + 1)
        if inside.isdisjoint((match.start(), match.start() + size))
        and match[0][:size] not in vocabulary.glossary
    }
    for start, end in _likely_spans(sentence, vocabulary) if possible else ():
        if (start, end) in possible and (match := _NAME.fullmatch(sentence[start:end])):
            family = _SURNAME_READINGS.get(match[1]) or _spell(match[1])
            yield name_literal(start, end, f"{family.capitalize()} {_spell(match[2]).capitalize()}")


def _likely_spans(sentence: str, vocabulary: Vocabulary) -> Iterator[tuple[int, int]]:
    plain = [match.span() for match in _PLAINLY_A_NAME.finditer(sentence)]
    yield from (match.span() for match in _INTRODUCED.finditer(sentence))
    yield from ((start, end) for start, end in plain if end - start > 2)
    for start, end in [*_tagged_spans(sentence, vocabulary), *((x, x + 2) for x, _ in plain)]:
        if len(vocabulary.source.encode(sentence[start:end])) > 1:  # or the model knows it well
            yield start, end


def _tagged_spans(sentence: str, vocabulary: Vocabulary) -> Iterator[tuple[int, int]]:
    import rjieba  # loads a large dictionary

    start = 0
    for word, tag in rjieba.tag(sentence):
        has_a_word = len(word) == 3 and any(x in vocabulary.glossary for x in (word[:2], word[1:]))
        if tag in ("nr", "nrfg") and _LIKE_A_NAME.match(word) and not has_a_word:
            yield start, start + len(word)
        start += len(word)


def _spell(characters: str) -> str:
    first, *rest = syllables(characters, tones=False)
    return first + "".join("'" * (syllable[0] in "aeo") + syllable for syllable in rest)
