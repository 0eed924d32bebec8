"""Rules that find dates and times of day, and spell them in the other language."""

from seq2seq.text import numerals
from seq2seq.text.numerals import (
    ANY_EN_BELOW_100,
    ANY_EN_ORDINAL,
    ANY_ZH_NUMERAL,
    read_chinese,
    read_english,
)
from seq2seq.text.rules import Match, Reading, rule

MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()

_ZH_SMALL = r"(?:[0-9]{1,2}|[二三四五]?十[一二三四五六七八九]?|[零〇]?[一二两三四五六七八九])"
_ZH_EARLY = rf"(?:(?P<m>一刻)钟?|(?P<m>{_ZH_SMALL})分钟?)"
_ZH_YEAR = "(?:[0-9]{4}|[一二][零〇一二三四五六七八九]{3})"
_EN_MONTH = rf"\b(?P<month>{'|'.join(MONTHS)}|(?:jan|feb|aug|sept?|oct|nov|dec)\b\.?)"
_EN_DAY = (
    r"\b(?:(?P<day>3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?\b(?![:,.][0-9])"
    rf"|(?P<day>{ANY_EN_ORDINAL})(?! (?!of )[a-z]))"
)
_EN_HOUR = rf"(?P<h>1[0-2]|[1-9]|{'|'.join(numerals.EN_SMALL[1:13])})\b(?![:.,-][0-9a-z])"
_EN_MINUTES = rf"\b(?P<m>half|(?:a )?quarter|[0-9]{{1,2}}|{ANY_EN_BELOW_100})"
_EN_CLOCK_CUE = r"(?<=\b(?:it's|it is|it was|at) )"  # or else "five to six" is a range
_EN_PHRASE_END = r"(?=$|[,.?!;]| (?:in the|at night|now|today|to(?:morrow|night)|this|every|on)\b)"
_EN_YEAR = r"(?P<year>[12][0-9]{3})\b"


def _date(year: int | None, month: int, day: int | None, rendering: str) -> Reading:
    return Reading("date" if day else "month", f"{year}-{month}-{day}", rendering)


def _clock(hour: int, minutes: int, before: bool) -> Reading | None:
    """So many minutes past the hour, or `before` it."""
    if hour > 24 or minutes > 59:
        return None
    text = f"{(hour - 1) % 24 or 12}:{60 - minutes:02}" if before else f"{hour}:{minutes:02}"
    return Reading("time", text, text)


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
    return _clock(int(read_chinese(match["h"])), minutes, before="差" in match[0])


def _english_time_in_words(match: Match) -> Reading | None:
    words = match["m"].casefold().removeprefix("a ")
    minutes = {"half": 30, "quarter": 15}.get(words) or int(read_english(words))
    hour = int(read_english(match["h"]))
    return _clock(hour, minutes, before=bool(match.groupdict().get("to")))


def _english_date(match: Match) -> Reading:
    parts = match.groupdict()
    month = [name[:3] for name in MONTHS].index(parts["month"][:3].casefold().title()) + 1
    year, day = (
        int(read_english(parts[part])) if parts.get(part) else None for part in ("year", "day")
    )
    text = (f"{year}年" if year else "") + f"{month}月" + (f"{day}日" if day else "")
    return _date(year, month, day, text)._replace(optional=not (year or day))


def _english_time(match: Match) -> Reading:
    hour, afternoon = int(match["h"]), match["half"].lower() == "p"
    periods = ("中午", "下午", "晚上") if afternoon else ("凌晨", "凌晨", "上午")
    text = periods[(hour % 12 > 0) + (hour % 12 > 5)] + (
        f"{hour}{match['m']}" if match["m"] else f"{hour}点"
    )
    return Reading("time", f"{hour}{match['m'] or ':00'}", text)


CHINESE_RULES = [
    rule(
        rf"(?<![0-9]|{ANY_ZH_NUMERAL})(?:(?P<y>{_ZH_YEAR})年)?(?P<m>{_ZH_SMALL})月份?"
        rf"(?:(?P<d>{_ZH_SMALL})[日号])?",
        _chinese_date,
    ),
    rule(
        rf"差{_ZH_EARLY}到?(?P<h>{_ZH_SMALL})点钟?|(?<![0-9十])(?P<h>{_ZH_SMALL})点差{_ZH_EARLY}",
        _chinese_time,
    ),
    rule(
        rf"(?<![0-9十])(?P<h>{_ZH_SMALL})[点时]过?(?:(?P<m>半|[一三]刻)|(?P<m>{_ZH_SMALL})分(?!钟)"
        rf"|(?P<m>[0-9]{{2}}|[二三四五]?十[一二三四五六七八九]?)(?![0-9]))",
        _chinese_time,
    ),
]

ENGLISH_RULES = [
    rule(
        r"(?<![0-9:.])\b(?P<h>1[0-2]|[1-9])(?P<m>:[0-5][0-9])? ?"
        r"(?P<half>[ap])(?:m\b|\.m\b(?:\.(?!$))?)",
        _english_time,
    ),
    rule(
        rf"{_EN_MINUTES}(?: minutes?)?[ -]past {_EN_HOUR}(?: o'clock)?"
        rf"|\b(?P<m>(?:a )?quarter) (?P<to>to) {_EN_HOUR}"
        rf"|{_EN_CLOCK_CUE}{_EN_MINUTES}(?: minutes?)? (?P<to>to) {_EN_HOUR}{_EN_PHRASE_END}"
        rf"|{_EN_CLOCK_CUE}{_EN_HOUR} (?P<m>{ANY_EN_BELOW_100}){_EN_PHRASE_END}",
        _english_time_in_words,
    ),
    rule(rf"{_EN_MONTH} (?:the )?{_EN_DAY}(?:,? {_EN_YEAR})?", _english_date),
    rule(
        rf"{_EN_DAY} (?:of )?{_EN_MONTH}(?![a-z])(?<!\d may(?= [a-z]))(?:,? {_EN_YEAR})?",
        _english_date,
    ),
    rule(rf"{_EN_MONTH}(?:(?:,| of)? {_EN_YEAR}|(?![a-z]))", _english_date),
]
