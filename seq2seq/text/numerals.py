"""Reading and spelling numbers in Chinese and English."""

from decimal import Decimal

import regex

ZH_DIGITS = dict(zip("零一二三四五六七八九〇两", [*range(10), 0, 2], strict=True))
ZH_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
EN_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
EN_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
EN_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
EN_ORDINALS = (  # noqa: SIM905
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
).split()
_EN_VALUES = (
    {word: value for value, word in enumerate(EN_SMALL)}
    | {word: 20 + 10 * index for index, word in enumerate(EN_TENS)}
    | {word: value for value, word in enumerate(EN_ORDINALS, 1)}
    | {"a": 1, "thirtieth": 30}
)

# Parts of regular expressions.
ANY_ZH_NUMERAL = "[零〇一二两三四五六七八九十百千万亿]"
_TENS = "|".join(EN_TENS)
ANY_EN_DIGIT = f"(?:{'|'.join(EN_SMALL[1:10])})"
ANY_EN_BELOW_100 = rf"(?:(?:{_TENS})(?:[- ]{ANY_EN_DIGIT}\b)?|{'|'.join(EN_SMALL)})\b"
ANY_EN_ORDINAL = (
    rf"(?:(?:{_TENS})-(?:{'|'.join(EN_ORDINALS[:9])})|{'|'.join(EN_ORDINALS)}|thirtieth)\b"
)


def read_chinese(text: str) -> Decimal:
    """The value of 四百七十二, 两万五, 3.5亿, 三点一四, 二〇三一 or plain digits."""
    text = text.replace(",", "")
    for unit in "亿万千百十":
        head, found, tail = text.rpartition(unit)
        if not found or "点" in tail:
            continue
        value = (read_chinese(head) if head else 1) * Decimal(ZH_UNITS[unit])
        if len(tail) == 1 and tail not in ZH_UNITS:  # 两万五 leaves out its last unit
            return value + read_chinese(tail) * ZH_UNITS[unit] / 10
        return value + (read_chinese(tail) if tail else 0)
    whole, point, fraction = text.partition("点")
    if point:
        return read_chinese(whole) + Decimal("0." + _as_digits(fraction))
    return Decimal(_as_digits(text))


def read_english(text: str) -> Decimal:
    """The value of "four hundred and two", "twenty-first", "2.5 million" or plain digits."""
    total = group = Decimal(0)
    for word in regex.findall(r"[a-z]+|[\d.]+", text.casefold().replace(",", "")):
        if word == "hundred":
            group *= 100
        elif word in EN_SCALES:
            total, group = total + group * EN_SCALES[word], Decimal(0)
        elif word != "and":
            group += _EN_VALUES[word] if word in _EN_VALUES else Decimal(word)
    return total + group


def spell_english(value: Decimal) -> str:
    """Words below a hundred, "2.5 million" for round millions, and digits otherwise."""
    if value < 100 and value % 1 == 0:
        tens, ones = divmod(int(value), 10)
        if tens < 2:
            return EN_SMALL[int(value)]
        return EN_TENS[tens - 2] + (f"-{EN_SMALL[ones]}" if ones else "")
    for name in ("trillion", "billion", "million"):
        if value >= EN_SCALES[name] and value % (EN_SCALES[name] // 100) == 0:
            return f"{digits(value / EN_SCALES[name])} {name}"
    return f"{value.normalize():,f}" if value >= 1000 else digits(value)


def spell_chinese(value: Decimal) -> str:
    """Numerals below a hundred, 250万 for round ten thousands, and digits otherwise."""
    if value < 100 and value % 1 == 0:
        tens, ones = divmod(int(value), 10)
        names = list(ZH_DIGITS)
        head = (names[tens] if tens > 1 else "") + ("十" if tens else "")
        return head + (names[ones] if ones or not tens else "")
    for unit in "亿万":
        if value >= ZH_UNITS[unit] and value % (ZH_UNITS[unit] // 100) == 0:
            return digits(value / ZH_UNITS[unit]) + unit
    return digits(value)


def english_ordinal(value: int, in_words: bool) -> str:
    if in_words and 0 < value <= len(EN_ORDINALS):
        return EN_ORDINALS[value - 1]
    ending = "th" if 10 < value % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    return f"{value}{ending}"


def digits(value: Decimal) -> str:
    return f"{value.normalize():f}"


def _as_digits(text: str) -> str:
    return "".join(str(ZH_DIGITS.get(char, char)) for char in text)
