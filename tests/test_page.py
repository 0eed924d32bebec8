"""The page, in Chromium."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from seq2seq import bulk
from tests import toy

TEXT = "我的朋友住在海边。"
expect.set_options(timeout=20_000)


@pytest.fixture
def visit(browser, server):
    contexts, faults = [], []

    def open_page(locale="en-US", width=1280, **query):
        contexts.append(
            browser.new_context(
                locale=locale,
                viewport={"width": width, "height": 720},
                permissions=["clipboard-read", "clipboard-write"],
            )
        )
        page = contexts[-1].new_page()
        page.route(
            lambda url: not url.startswith(server),
            lambda route: faults.append(route.request.url) or route.abort(),
        )
        page.on("pageerror", faults.append)
        page.goto(f"{server}?{urlencode(query)}")
        expect(page.locator(".example").first).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def type_in(page, text, box="#text"):
    page.locator(f"{box} textarea").fill(text)
    page.locator(f"{box} textarea").press("Enter")


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_translate_switch_decoder_and_swap(visit, translator):
    page = visit()
    view = page.locator("#translate-view")
    expect(view.locator(".translation")).to_contain_text("Welcome to Beijing")
    for selector in ("#text", "input[value=lexical]:visible", ".translation", ".heatmap"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)

    type_in(page, TEXT)
    expect(view.locator(".translation")).to_have_text(translator.translate(TEXT).text)
    page.get_by_role("radio", name="plain").check()
    expect(view).to_contain_text("no attention")
    page.get_by_role("radio", name="luong").check()
    (sentence,) = translator.translate(TEXT, "luong").sentences
    expect(view.locator("tbody td")).to_have_count(sentence.attention.size)
    expect(view.locator(".translation")).to_have_text(sentence.text)
    view.get_by_role("button", name="Copy", exact=True).click()
    assert clipboard(page) == sentence.text
    page.locator("#swap").click()
    expect(page.locator("#text textarea")).to_have_value(sentence.text)
    expect(view).to_contain_text("English → Chinese")
    assert sentence.text not in page.evaluate(
        "JSON.stringify([localStorage, sessionStorage, location.href])"
    )


def test_hovering_and_arrow_keys_show_the_weight_and_ask_nothing(visit, translator):
    page = visit(text=TEXT)
    weights, requests = translator.translate(TEXT).sentences[0].attention, []
    page.wait_for_load_state("load")
    page.on(
        "request", lambda request: requests.extend([request.url] * ("gradio_api" in request.url))
    )
    page.locator("tbody tr").nth(1).locator("td").first.hover()
    assert float(page.locator("output").inner_text().split()[-1]) == pytest.approx(
        weights[1, 0], abs=0.006
    )
    expect(page.locator(".source .lit, .translation .lit")).to_have_count(2)
    expect(page.locator("td.lit")).to_have_count(sum(weights.shape) - 1)
    page.locator(".grid").press("ArrowRight")
    assert float(page.locator("output").inner_text().split()[-1]) == pytest.approx(
        weights[1, 1], abs=0.006
    )
    assert requests == []


def test_pick_a_sentence_download_it_and_link_to_it(visit):
    page = visit(text=f"天黑了。{TEXT}", decoder="bahdanau")
    page.get_by_role("button", name="2. ").click()
    expect(page.locator(".source")).to_have_text(TEXT)
    page.get_by_role("button", name="Figure and downloads").click()
    for kind, start in {
        "PNG": b"\x89PNG",
        "SVG": b"<?xml",
        "PDF": b"%PDF",
        "CSV": b"\xef\xbb\xbf,",
    }.items():
        with page.expect_download() as download:
            page.get_by_role("link", name=kind).click()
        assert Path(download.value.path()).read_bytes().startswith(start)
    page.get_by_role("checkbox", name="Pinyin").check()
    expect(page.locator("thead")).to_contain_text("hēi")
    page.get_by_role("button", name="Copy link").click()
    page.goto(clipboard(page))
    expect(page.get_by_role("radio", name="bahdanau")).to_be_checked()
    expect(page.locator("thead")).to_contain_text("hēi")


def test_a_sentence_in_parts_reads_as_its_result(visit, translator):
    text = (
        "，".join([TEXT[:-1], "他每天早上都去跑步", "下午在家里看书", "晚上和家人一起做饭"] * 2)
        + "。"
    )
    result = translator.translate(text)
    assert len(result.sentences) > 1
    expect(visit(text=text).locator(".translation")).to_have_text(result.text)


def test_markup_stays_text(visit):
    typed = ["<img src=x onerror=document.title=1>", "${1+1}", "{{x}}", "$5_$", "@children"]
    page = visit(text="看" + "和".join(typed))
    for tab in ("Translate", "Compare", "Inside"):
        page.get_by_role("tab", name=tab).click()
        for each in typed:
            expect(page.locator(f"#{tab.lower()}-view .translation").first).to_contain_text(each)
    assert page.locator("img[src=x]").count() == 0


def test_compare(visit):
    page = visit()
    page.get_by_role("tab", name="Compare").click()
    page.get_by_role("button", name="A negation").click()
    view = page.locator("#compare-view")
    expect(view.locator(".source")).to_contain_text("从来不")
    expect(view.locator(".decoder h3")).to_have_text(
        ["plain", "positional", "bahdanau", "luong", "lexical"]
    )
    expect(view.locator(".chart").first.locator("polyline")).to_have_count(5)
    view.locator(".source .word").first.hover()
    expect(view.locator("thead th.lit")).to_have_count(4)
    page.get_by_role("checkbox", name="plain").uncheck()
    expect(view.locator(".decoder")).to_have_count(4)
    type_in(page, "My sister never drinks coffee.", "#reference")
    expect(view.get_by_text("P(reference)")).to_have_count(4)
    view.get_by_role("button", name="Figure and downloads").click()
    expect(view.locator(".downloads img")).to_be_visible()


def test_inside_steps_and_both_what_ifs(visit, translator):
    page = visit(tab="inside", text=TEXT)
    view, trace = page.locator("#inside-view"), translator.inspect(TEXT)
    step = view.locator(".step:visible")
    view.get_by_role("button", name="Next").click()
    expect(step).to_contain_text("Step 2 of")
    expect(step.locator(".flow")).to_contain_text(f"[{len(trace.sentence.source_tokens)}×256]")
    expect(step.locator(".alternatives .bar")).to_have_count(5)

    step.locator(".alternatives .bar").nth(2).click()
    forced = translator.force_token(trace, 1, trace.alternatives[1][2].id)
    expect(view.locator(".translation")).to_have_text(forced.sentence.text)
    view.get_by_role("button", name="Undo").click()
    expect(view.locator(".translation")).to_have_text(trace.sentence.text)

    step.locator(".attention-row .bar").nth(3).click()
    expect(step.locator(".attention-row [aria-pressed=true]")).to_contain_text("1.00")
    expect(view.locator(".translation")).to_have_text(
        translator.force_attention(trace, 1, 3).sentence.text
    )

    view.locator(".frames input").press("Home")
    expect(view.locator(".frame:visible")).to_contain_text("After 0 updates")
    page.get_by_role("radio", name="positional").check()
    expect(step.locator(".flow")).to_contain_text(re.compile("query.*key.*values"))
    page.get_by_role("tab", name="Translate").click()
    expect(page.get_by_role("radio", name="positional")).to_be_checked()


def upload(page, path):
    page.locator("#upload input[type=file]").set_input_files(path)
    expect(page.locator("#upload .download")).to_be_visible()


def test_files_are_translated_and_scored(visit, translator, tmp_path):
    page = visit(tab="files")
    upload(page, toy.write_pairs(tmp_path / "pairs.TSV"))
    page.get_by_role("button", name="Translate file").click()
    expect(page.locator("#files-view")).to_contain_text("Choose the column")
    page.locator("#column input").fill("1")
    page.get_by_role("button", name="Translate file").click()
    with page.expect_download() as download:
        page.locator("#download a").click()
    first = Path(download.value.path()).read_text("utf-8-sig").splitlines()[0].split("\t")
    assert first[2] == translator.translate(first[0]).text
    page.get_by_role("button", name="Score pairs").click()
    expect(page.locator("#files-view")).to_contain_text("Worst sentences: lexical", timeout=60_000)


@pytest.mark.parametrize("how", ["stop", "close"])
def test_leaving_a_file_ends_the_work(visit, tmp_path, monkeypatch, how):
    batches, render = [], bulk.render
    monkeypatch.setattr(bulk, "render", lambda batch: batches.append(1) or render(batch))
    (tmp_path / "long.txt").write_text("".join(f"他有{n}本书。\n" for n in range(100_000)), "utf-8")
    page, clock = visit(tab="files"), visit()
    upload(page, tmp_path / "long.txt")
    page.get_by_role("button", name="Translate file").click()
    expect(page.locator("#files-view")).to_contain_text(re.compile(r"[1-9][\d,]* / 100,000"))
    page.get_by_role("button", name="Stop").click() if how == "stop" else page.close()
    counts = [-1]
    while counts[-1] != len(batches) and len(counts) < 5:
        counts.append(len(batches))
        clock.wait_for_timeout(2000)
    assert counts[-1] == len(batches) < 100


def test_chinese_on_a_phone(visit):
    page = visit("zh-CN", 390, text="Привет, как дела?")
    expect(page.get_by_role("alert")).to_contain_text("不认识这种语言")
    page.get_by_role("button", name="瓶颈").click()
    for tab, selector in {
        "翻译": "#translate-view .heatmap",
        "对比": ".decoder",
        "内部": ".tree",
    }.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.locator(selector).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
