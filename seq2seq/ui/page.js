// What the views' buttons do. Only `data-ask` reaches the server.
(() => {
  let refocus = null; // a view is replaced whole, so the pressed button has to be found again

  function ask(button) {
    const query = JSON.parse(button.closest("[data-query]").dataset.query);
    const detail = { ...query, ...JSON.parse(button.dataset.ask) };
    const view = button.closest(".view");
    if (view.id === "examples-view") window.scrollTo({ top: 0, behavior: "smooth" });
    else refocus = { view, index: [...view.querySelectorAll("button")].indexOf(button) };
    button.dispatchEvent(new CustomEvent("ask", { bubbles: true, detail }));
  }

  async function copy(button) {
    const { copy, link, done } = button.dataset;
    const text = copy ?? new URL(link, location.href).href;
    if (!navigator.clipboard) return prompt(button.textContent, text); // plain HTTP has none
    await navigator.clipboard.writeText(text);
    button.dataset.label ??= button.textContent;
    button.textContent = done;
    setTimeout(() => (button.textContent = button.dataset.label), 1200);
  }

  function showOnly(items, index) {
    items.forEach((item, each) => (item.hidden = each !== index));
  }

  function step(button) {
    const root = button.closest(".steps");
    const steps = [...root.querySelectorAll(".step")];
    const { go, move } = button.dataset;
    const index = go ? Number(go) : steps.findIndex((each) => !each.hidden) + Number(move);
    if (!steps[index]) return;
    showOnly(steps, index);
    root.querySelectorAll("[data-go]").forEach((token, each) => (token.ariaPressed = each === index));
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest?.(".view button");
    if (button?.matches("[data-ask]")) ask(button);
    else if (button?.matches("[data-copy], [data-link]")) copy(button);
    else if (button?.matches("[data-go], [data-move]")) step(button);
  });

  document.addEventListener("input", ({ target }) => {
    if (target.matches(".frames input")) {
      showOnly([...target.parentElement.querySelectorAll(".frame")], target.valueAsNumber);
    }
  });

  new MutationObserver((changes) => {
    if (!refocus || !changes.some((change) => refocus.view.contains(change.target))) return;
    const { view, index } = refocus;
    refocus = null;
    const same = view.querySelectorAll("button")[index];
    const target = same?.offsetParent ? same : view.querySelector('.stepper [aria-pressed="true"]');
    target?.focus({ preventScroll: true });
    view.querySelector(".downloads")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }).observe(document.documentElement, { childList: true, subtree: true });
})();
