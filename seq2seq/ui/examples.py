"""Sentences to try, each of which teaches something."""

from markupsafe import Markup

from seq2seq.translator import Translator
from seq2seq.ui import parts
from seq2seq.ui.query import Query
from seq2seq.ui.strings import Strings
from seq2seq.viz.markup import tag

_LESSONS = {
    "zh-en": {
        "first": "欢迎来北京",
        "order": "我昨天在图书馆遇到了你的老师。",
        "ba": "请把这些书放在桌子上。",
        "negation": "我妹妹从来不喝咖啡。",
        "long": "我哥哥昨天在医院旁边的商店买了三个苹果、两瓶牛奶和一把红色的雨伞。",
        "numbers": "陈志远用268元买了一张火车票。",
    },
    "en-zh": {"english": "My brother is cooking dinner in the kitchen."},
}


def examples(translator: Translator) -> list[tuple[str, str]]:
    """Each one's lesson and text. Other languages get the sentence that their training probed."""
    found = []
    for direction, model in translator.models.items():
        probes = [
            ("probe", "".join(x[0].source_tokens[:-1]).strip()) for x in model.probes.values() if x
        ]
        found += list(_LESSONS.get(direction, {}).items()) or probes[:1]
    return found


def render(translator: Translator, say: Strings) -> Markup:
    buttons = (
        parts.ask("button.example", tag("small", say(f"lesson_{lesson}")), text, text=text)
        for lesson, text in examples(translator)
    )
    origin = say("packaged") if translator.origin == "packaged" else translator.origin
    return parts.frame(
        Query(),
        tag("h3", say("examples")),
        tag("div.examples", buttons),
        parts.hint(say("model", origin=origin)),
    )
