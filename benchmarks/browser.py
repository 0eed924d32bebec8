"""From a click to the painted result, in Chromium, beside a page that only echoes its input."""

import shutil
import statistics
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import APP, ECHO_APP, report, sentences, serving

_CLICK_TO_PAINT = """(selector) => new Promise((resolve) => {
  // The view's own text would not do: Gradio's hidden timer changes it at the click.
  const view = document.querySelector(selector);
  const shown = () => view.querySelector(".source")?.textContent, before = shown();
  const start = performance.now();
  const observer = new MutationObserver(() => {
    if (shown() === before) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  observer.observe(view, { childList: true, subtree: true, characterData: true });
  document.querySelector("#go").click();
})"""


def run(data: Path) -> None:
    with serving(APP) as (ours, _), serving(ECHO_APP) as (echo, _), sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        pages = [browser.new_page(), browser.new_page()]
        for page, url in zip(pages, (ours, echo), strict=True):
            page.goto(url)
            page.wait_for_selector(".heatmap" if url == ours else "#go")
        times: list[list[float]] = [[], []]
        for text in sentences(data, "zh", 101):
            for page, taken in zip(pages, times, strict=True):
                page.locator("#text textarea").fill(text)
                page.wait_for_timeout(150)
                taken.append(page.evaluate(_CLICK_TO_PAINT, "#translate-view"))
    ours_ms, echo_ms = (statistics.median(each[1:]) for each in times)
    report("Click to painted heat map", ours_ms, "ms", "an echo page", echo_ms)
