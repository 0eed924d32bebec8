"""Rules that find numbers, amounts, times and dates, and spell them in the other language.

Each list is in order of precedence: a later rule sees only what the earlier ones left.
"""

from decimal import Decimal

import regex

from seq2seq.text import numerals
from seq2seq.text.numerals import digits, read_chinese, read_english
from seq2seq.text.rules import Match, Reading, rule, verbatim

MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()
_CURRENCIES = {"$": "美元", "€": "欧元", "£": "英镑"}

_SIGN = r"(?:[-+−±](?<![\p{Latin}0-9%)-].))?"
# Bounded, so that every value fits Decimal's 28 digits; longer runs are copied as they are.
_DIGITS = r"(?<![0-9])(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.[0-9]{1,9})?(?![0-9])"
_UNIT = r"(?:%|‰|°[CF]?|℃|℉|(?:[kcm]?m|[km]?g|ml|[kmgt]b|[kmg]?hz|kw|mph|km/h)(?![a-z0-9]))"

_ZH_DIGIT = "[一二两三四五六七八九]"
_ZH_ANY = "[零〇一二两三四五六七八九十百千万亿]"
_ZH_SMALL = r"(?:[0-9]{1,2}|[二三四五]?十[一二三四五六七八九]?|[零〇]?[一二两三四五六七八九])"
_ZH_YEAR = "(?:[0-9]{4}|[一二][零〇一二三四五六七八九]{3})"
_ZH_NUMBER = (
    rf"(?:{_DIGITS}(?:[十百千万亿]{{1,2}}(?:[0-9]{{1,4}}[千百万]{{1,2}}){{0,2}}(?:[1-9](?![0-9]))?)?"
    rf"|(?<!{_ZH_ANY}|[几数])(?={_ZH_DIGIT}|十|零点|零下){_ZH_ANY}{{1,24}}+"
    rf"(?:点[零一二三四五六七八九]{{1,9}}+(?![十分刻点起些直定样般共下])[万亿]{{0,2}})?(?!几|{_ZH_ANY}))"
)
# 三四十 is "thirty or forty" and 一五一十 an idiom: neither has one value.
_ZH_NOT_A_NUMBER = regex.compile(rf"^[^点]*{_ZH_DIGIT}{{2}}|([十百千万亿])\1|十[百千]|百[十千]")

_EN_ONES = f"(?:{'|'.join(numerals.EN_SMALL[1:10])})"
_EN_BELOW_100 = (
    rf"(?:(?:{'|'.join(numerals.EN_TENS)})(?:[- ]{_EN_ONES}\b)?|{'|'.join(numerals.EN_SMALL)})\b"
)
_EN_SCALE = rf"(?:{'|'.join(numerals.EN_SCALES)})\b"
_EN_GROUP = rf"(?:(?:a|{_EN_BELOW_100}) hundred\b(?: (?:and )?{_EN_BELOW_100})?|{_EN_BELOW_100})"
_EN_WORDS = (
    rf"\b(?:(?:a|{_EN_GROUP}) {_EN_SCALE}(?: {_EN_GROUP} {_EN_SCALE}){{0,3}}"
    rf"(?: (?:and )?{_EN_GROUP})?|{_EN_GROUP})"
)
_EN_MONTH = rf"\b(?P<month>{'|'.join(MONTHS)}|(?:jan|feb|aug|sept?|oct|nov|dec)\b\.?)"
_EN_DAY = r"\b(?P<day>3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?\b(?![:,.][0-9])"
_EN_YEAR = r"(?P<year>[12][0-9]{3})\b"


def _plain_number(match: Match) -> Reading:
    value = Decimal(match["digits"].replace(",", ""))
    return Reading("one" if match[0] == "1" else "number", digits(value), match[0])


def _date(year: int | None, month: int, day: int | None, rendering: str) -> Reading:
    return Reading("date" if day else "month", f"{year}-{month}-{day}", rendering)


def _chinese_date(match: Match) -> Reading | None:
    year, day = (int(read_chinese(match[part])) if match[part] else None for part in ("y", "d"))
    month = int(read_chinese(match["m"]))
    if not 1 <= month <= 12 or (day or 1) > 31:
        return None
    text = MONTHS[month - 1] + (f" {day}" if day else "")
    if year:
        text += f", {year}" if day else f" {year}"
    reading = _date(year, month, day, text)
    return reading._replace(optional=not (year or day or match["m"].isdigit()))


def _chinese_time(match: Match) -> Reading | None:
    minutes = {"半": 30, "一刻": 15, "三刻": 45}.get(match["m"]) or int(read_chinese(match["m"]))
    hour = int(read_chinese(match["h"]))
    text = f"{hour}:{minutes:02}"
    return Reading("time", text, text) if hour <= 24 and minutes < 60 else None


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


def _chinese_ordinal(match: Match) -> Reading | None:
    value = _chinese_value(match[0])
    if value is None or value % 1:
        return None
    small = value <= 10 and not match[0].isdigit()
    return Reading("ordinal", digits(value), numerals.english_ordinal(int(value)), small)


def _chinese_share(match: Match) -> Reading | None:
    part, whole = _chinese_value(match["part"]), _chinese_value(match["whole"])
    if part is None or whole is None:
        return None
    text = f"{digits(part)}%" if whole == 100 else f"{digits(part)}/{digits(whole)}"
    return Reading("amount", text, text, optional=whole <= 4)


def _chinese_discount(match: Match) -> Reading:
    paid = read_chinese(match["n"])  # 八折 and 八五折 name the share that is still paid
    text = f"{digits(100 - (paid * 10 if paid < 10 else paid))}%"
    return Reading("amount", text, f"{text} off")


def _chinese_year(match: Match) -> Reading:
    text = digits(read_chinese(match["n"])) + ("s" if match["decade"] else "")
    return Reading("year", text, text)


def _chinese_code(match: Match) -> Reading:
    text = "".join(str(numerals.ZH_DIGITS.get(char, 1)) for char in match[0])  # 幺 is 1
    return Reading("number", text, text)


def _chinese_score(match: Match) -> Reading:
    text = "-".join(digits(read_chinese(side)) for side in match[0].split("比"))
    return Reading("number", text, text)


def _english_date(match: Match) -> Reading:
    parts = match.groupdict()
    month = [name[:3] for name in MONTHS].index(parts["month"][:3].casefold().title()) + 1
    year, day = (int(parts[part]) if parts.get(part) else None for part in ("year", "day"))
    text = (f"{year}年" if year else "") + f"{month}月" + (f"{day}日" if day else "")
    return _date(year, month, day, text)._replace(optional=not (year or day))


def _english_number(match: Match) -> Reading:
    value = read_english(match["n"].casefold())
    text = match["sign"] + numerals.spell_chinese(value)
    return Reading("one" if value == 1 else "number", digits(value), text, optional=value <= 2)


def _english_time(match: Match) -> Reading:
    hour, afternoon = int(match["h"]), match["half"].lower() == "p"
    periods = ("中午", "下午", "晚上") if afternoon else ("凌晨", "凌晨", "上午")
    text = periods[(hour % 12 > 0) + (hour % 12 > 5)] + (
        f"{hour}{match['m']}" if match["m"] else f"{hour}点"
    )
    return Reading("time", f"{hour}{match['m'] or ':00'}", text)


def _english_money(match: Match) -> Reading:
    scale = {"k": "thousand", "m": "million", "bn": "billion"}.get(match["scale"].lower())
    value = read_english(f"{match['n']} {scale or match['scale'].casefold()}")
    return Reading("amount", match[0], numerals.spell_chinese(value) + _CURRENCIES[match["mark"]])


def _english_percent(match: Match) -> Reading:
    text = f"{match['sign']}{digits(read_english(match['n'].casefold()))}%"
    return Reading("amount", text, text)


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

CHINESE_DATE_RULES = [
    rule(
        rf"(?<![0-9]|{_ZH_ANY})(?:(?P<y>{_ZH_YEAR})年)?(?P<m>{_ZH_SMALL})月份?"
        rf"(?:(?P<d>{_ZH_SMALL})[日号])?",
        _chinese_date,
    ),
    rule(
        rf"(?<![0-9十])(?P<h>{_ZH_SMALL})[点时](?:(?P<m>半|[一三]刻)|(?P<m>{_ZH_SMALL})分(?!钟)"
        rf"|(?P<m>[0-9]{{2}}|[二三四五]?十[一二三四五六七八九]?)(?![0-9]))",
        _chinese_time,
    ),
]
CHINESE_RULES = [
    rule(rf"(?P<whole>百|千|{_ZH_NUMBER})分之(?P<part>百|{_ZH_NUMBER})", _chinese_share),
    rule(
        r"(?<![0-9.])(?P<n>[1-9](?:\.?[1-9])?|(?<=打)[一二三四五六七八九]{1,2}|[五六七八九]五?)折",
        _chinese_discount,
    ),
    rule(r"(?P<n>(?:19|20)?[1-9]0|[二三四五六七八九]十)(?P<decade>年代)", _chinese_year),
    rule(
        r"(?<![0-9.])(?P<n>1[0-9]{3}|2[01][0-9]{2}|[一二][零〇一二三四五六七八九]{3})"
        r"(?P<decade>)(?=年)",
        _chinese_year,
    ),
    rule(r"(?<![0-9.])[0-9]{1,3}比[0-9]{1,3}(?![0-9.])", _chinese_score),
    rule(rf"(?<=第){_ZH_NUMBER}|{_ZH_NUMBER}(?=世纪|周年|楼|年级)", _chinese_ordinal),
    rule(
        r"(?:[零〇幺一二三四五六七八九]{5,}+|[一二三四五六七八九幺][零〇][一二三四五六七八九幺])(?![十百千万])",
        _chinese_code,
    ),
    rule(
        rf"(?P<minus>零下|(?<![胜欺辜肩背担抱])负)?(?P<sign>{_SIGN})(?P<n>{_ZH_NUMBER})",
        _chinese_number,
    ),
]

ENGLISH_DATE_RULES = [
    rule(
        r"(?<![0-9:.])\b(?P<h>1[0-2]|[1-9])(?P<m>:[0-5][0-9])? ?(?P<half>[ap])(?:m\b|\.m\b\.?)",
        _english_time,
    ),
    rule(rf"{_EN_MONTH} (?:the )?{_EN_DAY}(?:,? {_EN_YEAR})?", _english_date),
    rule(
        rf"{_EN_DAY} (?:of )?{_EN_MONTH}(?![a-z])(?<!\d may(?= [a-z]))(?:,? {_EN_YEAR})?",
        _english_date,
    ),
    rule(rf"{_EN_MONTH}(?:(?:,| of)? {_EN_YEAR}|(?![a-z]))", _english_date),
    rule(rf"(?P<mark>[$€£])(?P<n>{_DIGITS}) ?(?P<scale>{_EN_SCALE}|(?:k|m|bn)\b)", _english_money),
]
ENGLISH_RULES = [
    rule(rf"(?P<sign>{_SIGN})(?P<n>{_DIGITS}|{_EN_WORDS}) per ?cent\b", _english_percent),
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
