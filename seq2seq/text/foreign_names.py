"""Foreign names written in Chinese by their sound, which come out in Latin letters again.

Outside the dictionary the spelling is a guess: 卡瓦诺 gives Kavano. It is still a name in the right
place, where the model would read "card tiles".
"""

from collections.abc import Container, Iterator

import regex

from seq2seq.text.glossary import match_words
from seq2seq.text.rules import Literal, name_literal
from seq2seq.text.vocabulary import Vocabulary

# Characters that are seldom a word by themselves, and the sound that each stands for.
_TELLING = """
    阿a 埃e 艾ai 奥o 伊i 巴ba 贝be 伯ber 博bo 鲍bau 邦bon 彼pe 波po 勃b
    帕pa 佩pe 珀per 普p 潘pan 彭pen 庞pon 戴day 丹dan 登den 迪di 蒂ti 杜du 顿ton
    德d 黛da 邓dun 塔ta 泰tai 坦tan 汤tom 滕ten 特t 廷tin 弗f 芙ph 夫v 菲fi
    芬fen 斐fi 福fo 凡van 范van 瓦va 娃va 维vi 韦we 威wi 沃wo 温win 薇vi 戈go
    格g 贡gon 甘gan 卡ka 凯kay 坎can 康con 科ko 克k 肯ken 库ku 柯ko 昆quin 奎qui
    哈ha 赫her 亨hen 霍ho 胡hu 惠whi 吉gi 基ki 杰je 贾ja 捷je 乔jo 琼joan 詹jam
    朱ju 兹z 茨ts 泽ze 扎za 佐zo 齐zi 奇ch 琪ki 契ch 彻cher 萨sa 莎sha 塞se
    瑟ser 森son 逊son 斯s 丝s 索so 苏su 桑san 什sh 施sch 舒shu 希shi 肖sho 辛sin
    茜cy 莱le 兰lan 朗lan 勒ler 雷re 蕾ray 莉li 丽li 利li 林lin 琳lyn 伦len 洛lo
    罗ro 卢lu 鲁ru 隆lon 瑞ri 黎ri 劳lau 玛ma 迈mi 麦mac 曼man 梅me 蒙mon 莫mo
    摩mo 姆m 穆mu 默mer 纳na 娜na 奈ne 尼ni 妮ni 涅ne 宁nin 诺no 努nu 纽new
    恩n 尔l 亚a 娅a 雅ya 耶ye 尤yu 欧o 乌u 厄er 因in 英in 翁on 扬yan
    约jo 柏ber 蓬pon 布b 安an 伍woo 侬non 芭ba 狄di 迦ga 翰han 葛ge 珊san 陀to
    妲da 蕊ri 佛f 昂on 楚tru
"""
# Everyday words, which are taken for sounds only beside those above.
_EVERYDAY = """
    拉la 里ri 马ma 米mi 比bi 达da 多do 法fa 费fe 加ga 盖ge 古gu 海hei 汉han
    金kin 切che 西si 沙sha 山shan 托to 图tu 提ti 文vin 内ne 那na 本ben 班ban 宾bin
    皮pi 派pi 丁din 道dow 东don 根gan 高go 考co 华wa 怀whi 休hugh 谢she 查cha 赛sai
    史s 舍sher 列le 路lu 莲lian 门men 密mi 南nan 农non 爱e 拜bi 保pau 得der 代de
    富fu 万van 理ri 美me 松son 生son 士s 龙lon 思s 夸qua 卓dro 柴chai 罕han 夏sha
    露lu 雪she 治ge
"""
_SOUNDS = {entry[0]: entry[1:] for entry in f"{_TELLING} {_EVERYDAY}".split()}
_IS_TELLING = frozenset(entry[0] for entry in _TELLING.split())
_RUN = regex.compile(f"(?:(?!博士)[{''.join(_SOUNDS)}·]){{2,}}")
_PEOPLE = regex.compile("[人语文式裔籍族]")  # after these, a country is an adjective
_SELDOM_FIRST = "·里比多那得生本道提内士思治因"
_SELDOM_LAST = "·比得道提加本爱查派代理保考高因戴约思夸露那"
# A character for a lone consonant gets a vowel back where it cannot do without one.
_SPELLINGS = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=^|[^aeiouyrl])([dtf])(?=[^aeiouyrhswz])", r"\1e"),
        (r"^([bpgkmnzv])(?=[^aeiouyrlh])", r"\1e"),
        (r"(?<=[bdfgkpt])l(?=[aeiouy])(?<![bfgkp]l)", "r"),
        (r"(?<=[^aeiouyr])([ln])(?![aeiouy])", r"e\1"),
        (r"(?<=[aeiou])k$", "ck"),
        (r"(?<=...[ln])i$", "y"),
    ]
]


def find_foreign_names(sentence: str, vocabulary: Vocabulary) -> Iterator[Literal]:
    for start, end in foreign_spans(sentence, vocabulary.glossary):
        name = sentence[start:end]
        if _glossed(name, vocabulary):
            if _is_familiar(name, vocabulary) or _PEOPLE.match(sentence, end):
                continue
        elif "·" not in name:
            if _is_words(name, vocabulary):
                continue
            if len(name) > 3 and _is_familiar(name[:2], vocabulary):  # 汤姆克鲁斯 is two names
                start, name = start + 2, name[2:]
        parts = (_glossed(part, vocabulary) or sound_out(part) for part in name.split("·"))
        yield name_literal(start, end, " ".join(parts))


def foreign_spans(sentence: str, words: Container[str]) -> Iterator[tuple[int, int]]:
    """The runs of characters that look like a name, less what belongs to `words` beside them."""
    runs = [run.span() for run in _RUN.finditer(sentence)]
    spans = match_words(sentence, words) if runs else ()
    around = {index: span for span in spans for index in range(span[0] + 1, span[1])}
    for start, end in runs:
        start = around[start][1] if start in around else start
        end = around[end][0] if end in around else end
        while start < end and sentence[start] in _SELDOM_FIRST and start + 1 not in around:
            start += 1
        while start < end and sentence[end - 1] in _SELDOM_LAST and end - 1 not in around:
            end -= 1
        name = sentence[start:end]
        if all(name.split("·")) and ("·" in name or len(_IS_TELLING.intersection(name)) >= 2):
            yield start, end


def sound_out(name: str) -> str:
    letters = "".join(_SOUNDS[char] for char in name)
    for pattern, replacement in _SPELLINGS:
        letters = pattern.sub(replacement, letters)
    return letters.capitalize()


def _is_familiar(name: str, vocabulary: Vocabulary) -> bool:
    """Whether the model saw it so often that it has a piece of its own."""
    return name in vocabulary.glossary and len(vocabulary.source.encode(name)) == 1


def _is_words(name: str, vocabulary: Vocabulary) -> bool:
    """Whether dictionary words account for it, with at most everyday characters left over."""
    rest = list(name)
    for start, end in match_words(name, vocabulary.glossary):
        word = name[start:end]
        is_rare_name = _glossed(word, vocabulary) and not _is_familiar(word, vocabulary)
        if len(word) > 1 and not is_rare_name:  # which may be just the start of a longer one
            rest[start:end] = [""] * (end - start)
    return _IS_TELLING.isdisjoint(rest) or (not rest[0] and len("".join(rest)) < 2)


def _glossed(name: str, vocabulary: Vocabulary) -> str | None:
    """The dictionary's spelling, if that is one capitalised word and all that it has."""
    if len(name) < 2 or name not in vocabulary.glossary:
        return None
    ids = vocabulary.glossary.pieces[vocabulary.glossary.rows[name]]
    spelling = "".join(vocabulary.target.pieces[piece] for piece in ids if piece).strip()
    return spelling if spelling.isalpha() and spelling.istitle() else None
