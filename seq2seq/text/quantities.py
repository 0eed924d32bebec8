"""Rules that find numbers and amounts, and spell them in the other language.

Each list is in order of precedence: a later rule sees only what the earlier ones left.
"""

from decimal import Decimal

import regex

from seq2seq.text import numerals
from seq2seq.text.numerals import (
    ANY_EN_BELOW_100,
    ANY_EN_DIGIT,
    ANY_EN_ORDINAL,
    ANY_ZH_NUMERAL,
    digits,
    read_chinese,
    read_english,
)
from seq2seq.text.rules import Match, Reading, rule, verbatim

_CURRENCIES = {"$": "美元", "€": "欧元", "£": "英镑"}

_SIGN = r"(?:[-+−±](?<![\p{Latin}0-9%)-].))?"
# Bounded, so that every value fits Decimal's 28 digits; longer runs are copied as they are.
_DIGITS = r"(?<![0-9])(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.[0-9]{1,9})?(?![0-9])"
_UNIT = r"(?:%|‰|°[CF]?|℃|℉|(?:[kcm]?m|[km]?g|ml|[kmgt]b|[kmg]?hz|kw|mph|km/h)(?![a-z0-9]))"

_ZH_DIGIT = "[一二两三四五六七八九]"
_ZH_NUMBER = (
    rf"(?:{_DIGITS}(?:[十百千万亿]{{1,2}}(?:[0-9]{{1,4}}[千百万]{{1,2}}){{0,2}}(?:[1-9](?![0-9]))?)?"
    rf"|(?<!{ANY_ZH_NUMERAL}|[几数])(?={_ZH_DIGIT}|十|零点|零下){ANY_ZH_NUMERAL}{{1,24}}+"
    rf"(?:点[零一二三四五六七八九]{{1,9}}+(?![十分刻点起些直定样般共下])[万亿]{{0,2}})?(?!几|{ANY_ZH_NUMERAL}))"
)
# 三四十 is "thirty or forty" and 一五一十 an idiom: neither has one value.
_ZH_NOT_A_NUMBER = regex.compile(rf"^[^点]*{_ZH_DIGIT}{{2}}|([十百千万亿])\1|十[百千]|百[十千]")

_EN_SCALE = rf"(?:{'|'.join(numerals.EN_SCALES)})\b"
_EN_GROUP = (
    rf"(?:(?:a|{ANY_EN_BELOW_100}) hundred\b(?: (?:and )?{ANY_EN_BELOW_100})?|{ANY_EN_BELOW_100})"
)
_EN_WORDS = (
    rf"\b(?:(?:a|{_EN_GROUP}) {_EN_SCALE}(?: {_EN_GROUP} {_EN_SCALE}){{0,3}}"
    rf"(?: (?:and )?{_EN_GROUP})?|{_EN_GROUP})"
)


def _plain_number(match: Match) -> Reading:
    value = Decimal(match["digits"].replace(",", ""))
    return Reading("one" if match[0] == "1" else "number", digits(value), match[0])


def _chinese_value(text: str) -> Decimal | None:
    return None if _ZH_NOT_A_NUMBER.search(text) else read_chinese(text)


def _chinese_number(match: Match) -> Reading | None:
    value = _chinese_value(match["n"])
    if value is None or (match["n"].isascii() and not match["minus"]):
        return None
    if match["minus"]:
        return Reading("number", digits(value), f"-{digits(value)}")
    small = value in (0, 1, 2)
    kind = "one" if value == 1 else "number"
    return Reading(kind, digits(value), match["sign"] + numerals.spell_english(value), small)


def _chinese_excess(match: Match) -> Reading | None:
    """三十多万 is more than 300,000."""
    value = _chinese_value(match["n"])
    if value is None or value % 10:
        return None
    text = f"more than {numerals.spell_english(value * numerals.ZH_UNITS.get(match['unit'], 1))}"
    return Reading("number", text, text)


def _chinese_ordinal(match: Match) -> Reading | None:
    value = _chinese_value(match[0])
    if value is None or value % 1:
        return None
    in_words = not match[0].isdigit()
    text = numerals.english_ordinal(int(value), in_words)
    return Reading("ordinal", digits(value), text, optional=in_words and value <= 2)


def _chinese_tenths(match: Match) -> Reading | None:
    """一块五 is 1.5 yuan, and 一米八 is 1.8 meters."""
    whole = _chinese_value(match["n"])
    if whole is None:
        return None
    value = whole + read_chinese(match["tenths"]) / 10 + read_chinese(match["rest"] or "0") / 100
    text = f"{digits(value)} {'meters' if match['unit'] == '米' else 'yuan'}"
    return Reading("amount", text, text)


def _chinese_share(match: Match) -> Reading | None:
    part, whole = _chinese_value(match["part"]), _chinese_value(match["whole"])
    if part is None or whole is None:
        return None
    text = f"{digits(part)}%" if whole == 100 else f"{digits(part)}/{digits(whole)}"
    return Reading("amount", text, text, optional=whole <= 4)


def _chinese_discount(match: Match) -> Reading:
    paid = read_chinese(match["n"])  # 八折 and 八五折 name the share that is still paid
    text = f"{digits(100 - (paid * 10 if paid < 10 else paid))}% off"
    return Reading("amount", text, text)


def _chinese_year(match: Match) -> Reading:
    text = digits(read_chinese(match["n"])) + ("s" if match["decade"] else "")
    return Reading("year", text, text)


def _chinese_code(match: Match) -> Reading:
    text = "".join(str(numerals.ZH_DIGITS.get(char, 1)) for char in match[0])  # 幺 is 1
    return Reading("number", text, text)


def _chinese_score(match: Match) -> Reading:
    text = "-".join(digits(read_chinese(side)) for side in match[0].split("比"))
    return Reading("number", text, text)


def _chinese_address(match: Match) -> Reading:
    text = f"{'Building' if match['place'] == '号楼' else 'Room'} {match['n']}"
    return Reading("name", text, text)


def _english_number(match: Match) -> Reading:
    value = read_english(match["n"])
    text = match["sign"] + numerals.spell_chinese(value)
    return Reading("one" if value == 1 else "number", digits(value), text, optional=value <= 2)


def _english_ordinal(match: Match) -> Reading:
    value = read_english(match[0])
    return Reading("ordinal", digits(value), numerals.spell_chinese(value), optional=value <= 2)


def _english_share(match: Match) -> Reading:
    part, whole = (
        read_english(match[side].casefold().replace("quarter", "fourth"))
        for side in ("part", "whole")
    )
    text = f"{numerals.spell_chinese(whole)}分之{numerals.spell_chinese(part)}"
    return Reading("amount", f"{part}/{whole}", text)


def _english_discount(match: Match) -> Reading:
    paid = Decimal(100 - int(match["n"])) / 10
    return Reading("amount", f"{match['n']}% off", f"{digits(paid)}折")


def _english_money(match: Match) -> Reading:
    scale = {"k": "thousand", "m": "million", "bn": "billion"}.get(match["scale"].lower())
    value = read_english(f"{match['n']} {scale or match['scale']}")
    return Reading("amount", match[0], numerals.spell_chinese(value) + _CURRENCIES[match["mark"]])


def _english_percent(match: Match) -> Reading:
    text = f"{match['sign']}{digits(read_english(match['n']))}%"
    return Reading("amount", text, text)


ENGLISH_PRICE_RULES = [
    rule(rf"(?P<mark>[$€£])(?P<n>{_DIGITS}) ?(?P<scale>{_EN_SCALE}|(?:k|m|bn)\b)", _english_money),
    rule(r"(?<![0-9.,–-])(?P<n>[1-9][0-9]?)(?:%| per ?cent) off\b", _english_discount),
]
# These are written alike in every language.
COMPOUND_RULES = [
    rule(r"(?<![0-9])[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}(?![0-9])", verbatim("date")),
    rule(r"(?<![0-9:])[0-9]{1,2}(?::[0-9]{2}){1,2}(?![0-9:])", verbatim("time")),
    rule(
        rf"{_SIGN}(?:\p{{Sc}}{_DIGITS}(?![万亿])|(?:{_DIGITS}[-–~])?{_DIGITS} ?{_UNIT})",
        verbatim("amount"),
    ),
    rule(
        rf"{_SIGN}(?<![0-9])[0-9]++(?:[.,][0-9]++)?+(?:[-–~/:.+*×÷=^][0-9]++(?:\.[0-9]++)?+)++"
        r"(?![万亿])",
        verbatim("number"),
    ),
]
PLAIN_RULES = [
    rule(rf"{_SIGN}(?P<digits>{_DIGITS})", _plain_number),
    rule(r"\p{N}(?<!\p{Han})[\p{N}--\p{Han}]*", verbatim("number")),
]

CHINESE_RULES = [
    rule(rf"(?P<whole>百|千|{_ZH_NUMBER})分之(?P<part>百|{_ZH_NUMBER})", _chinese_share),
    rule(
        r"(?<![0-9.])(?P<n>[1-9](?:\.?[1-9])?|(?<=打)[一二三四五六七八九]{1,2}|[五六七八九]五?)折",
        _chinese_discount,
    ),
    rule(
        rf"(?P<n>{_ZH_NUMBER})(?P<unit>[块元米])(?P<tenths>[1-9]|{_ZH_DIGIT})"
        rf"(?:[毛角](?:(?P<rest>[1-9]|{_ZH_DIGIT})(?![斤个])分?)?钱?"
        rf"|(?P<rest>[1-9二三四五六七八九])?(?![0-9.])(?=[^\p{{Han}}]|$|[的高了吧]|一[斤个瓶]))",
        _chinese_tenths,
    ),
    rule(r"(?P<n>(?:19|20)?[1-9]0|[二三四五六七八九]十)(?P<decade>年代)", _chinese_year),
    rule(
        r"(?<![0-9.])(?P<n>1[0-9]{3}|2[01][0-9]{2}|[一二][零〇一二三四五六七八九]{3})"
        r"(?P<decade>)(?=年)",
        _chinese_year,
    ),
    rule(
        r"(?<![0-9.])(?P<n>[0-9]{1,4})(?P<place>号楼|号房间|(?<=[0-9]{3})(?:室|房间))",
        _chinese_address,
    ),
    rule(r"(?<![0-9.])[0-9]{1,3}比[0-9]{1,3}(?![0-9.])", _chinese_score),
    rule(rf"(?<=第){_ZH_NUMBER}|{_ZH_NUMBER}(?=世纪|周年|楼|年级)", _chinese_ordinal),
    rule(
        r"(?:[零〇幺一二三四五六七八九]{5,}+|[一二三四五六七八九幺][零〇][一二三四五六七八九幺])(?![十百千万])",
        _chinese_code,
    ),
    rule(rf"(?P<n>{_ZH_NUMBER})[多余](?![少么云亏数谢])(?P<unit>[万亿]?)", _chinese_excess),
    rule(
        rf"(?P<minus>零下|(?<![胜欺辜肩背担抱])负)?(?P<sign>{_SIGN})(?P<n>{_ZH_NUMBER})",
        _chinese_number,
    ),
]

ENGLISH_RULES = [
    rule(rf"(?P<sign>{_SIGN})(?P<n>{_DIGITS}|{_EN_WORDS}) per ?cent\b", _english_percent),
    rule(
        rf"\b(?P<part>a|{ANY_EN_DIGIT})[- ]"
        rf"(?P<whole>quarter|{'|'.join(numerals.EN_ORDINALS[2:10])})"
        r"(?:s\b|(?= of\b)|(?<=\bone.\w+)\b(?!-))(?! of an hour)",
        _english_share,
    ),
    rule(rf"(?<!(?:hundred|thousand)(?: and)? )\b{ANY_EN_ORDINAL}", _english_ordinal),
    rule(r"\b([0-9]+)(?:st|nd|rd|th)\b", lambda match: Reading("ordinal", match[1], match[1])),
    rule(
        r"\b((?:1[0-9]|20)?[0-9]0)'?s\b",
        lambda match: Reading("year", f"{match[1]}s", f"{match[1]}年代"),
    ),
    rule(
        rf"(?P<sign>{_SIGN})(?P<n>{_DIGITS}(?: hundred)? {_EN_SCALE}|{_EN_WORDS})", _english_number
    ),
    rule(r"(?<![0-9.,-])\b(?:1[5-9]|20)[0-9]{2}\b(?![.,][0-9])", verbatim("year")),
]
