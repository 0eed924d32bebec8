"""A small made-up corpus, and a recipe that learns something of it in seconds."""

import itertools

PEOPLE = [("我", "Je", "I"), ("你", "Tu", "You"), ("我们", "Nous", "We"), ("他们", "Ils", "They")]
VERBS = [
    ("喜欢", "aime", "like"),
    ("需要", "cherche", "need"),
    ("看见", "voit", "see"),
    ("卖", "vend", "sell"),
]
COLOURS = [("红", "rouge", "red"), ("黑", "noir", "black"), ("白", "blanc", "white")]
THINGS = [
    ("猫", "chat", "cat"),
    ("书", "livre", "book"),
    ("车", "vélo", "bike"),
    ("帽子", "chapeau", "hat"),
]
ROWS = [
    {
        "zh": f"{who[0]}{verb[0]}{colour[0]}{thing[0]}。",
        "fr": f"{who[1]} {verb[1]} le {thing[1]} {colour[1]}.",
        "en": f"{who[2]} {verb[2]} the {colour[2]} {thing[2]}.",
    }
    for who, verb, colour, thing in itertools.product(PEOPLE, VERBS, COLOURS, THINGS)
]

RECIPE = """
architecture.source_vocabulary = 120
architecture.target_vocabulary = 160
architecture.hidden_size = 16
architecture.encoder_size = 8
architecture.max_length = 32
batch_tokens = 200
learning_rate = 2e-2
warmup_steps = 3
validations = 1
mixed_precision = false
"""


def write_pairs(path, first="zh", second="en"):
    path.write_text("".join(f"{row[first]}\t{row[second]}\n" for row in ROWS), "utf-8")
    return path


def write_recipe(path, **settings):
    path.write_text(
        RECIPE + "".join(f"{key} = {value}\n" for key, value in settings.items()), "utf-8"
    )
    return path
