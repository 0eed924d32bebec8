// Hovering and arrow keys, all in the browser. A source word is lit in every map of a `.linked`
// block; a target word, only within its own `.decoder`.
(() => {
  if (window.seq2seqHeatmaps) return;
  window.seq2seqHeatmaps = true;

  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const weight = (cell) => Number(cell.style.getPropertyValue("--w"));
  const heaviest = (cells) => cells.reduce((a, b) => (weight(b) > weight(a) ? b : a));
  const row = (scope, t) => all(scope, `tbody tr:nth-child(${t + 1}) td`);
  const column = (scope, s) => all(scope, `.heatmap tbody td:nth-child(${s + 2})`);

  function clear() {
    for (const lit of all(document, ".linked .lit")) lit.classList.remove("lit", "cursor");
    for (const output of all(document, ".heatmap output")) output.textContent = "";
  }

  function lightCell(cell) {
    const block = cell.closest(".linked");
    const own = cell.closest(".decoder") ?? block;
    const s = cell.cellIndex - 1;
    const t = cell.parentElement.sectionRowIndex;
    const map = cell.closest(".heatmap");
    const lit = [...column(block, s), ...row(map, t), ...all(block, `[data-s="${s}"]`), ...all(own, `[data-t="${t}"]`)];
    for (const element of lit) element.classList.add("lit");
    cell.classList.add("cursor");
    const name = (selector) => map.querySelector(`${selector} span`).firstChild.textContent;
    map.querySelector("output").textContent =
      `${name(`[data-s="${s}"]`)} → ${name(`[data-t="${t}"]`)}  ${weight(cell).toFixed(2)}`;
  }

  document.addEventListener("mouseover", ({ target }) => {
    const item = target.closest?.(".linked [data-s], .linked [data-t], .linked .heatmap tbody td");
    clear();
    if (!item) return;
    if (item.matches("td")) return lightCell(item);
    item.classList.add("lit");
    const { s, t } = item.dataset;
    const scope = item.closest(t ? ".decoder, .linked" : ".linked");
    for (const map of all(scope, ".heatmap")) {
      lightCell(heaviest(t ? row(map, Number(t)) : column(map, Number(s))));
    }
  });

  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  document.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (!move || !event.target.matches?.(".heatmap .grid")) return;
    event.preventDefault();
    const rows = event.target.querySelector("tbody").rows;
    const from = event.target.querySelector(".cursor");
    const to = from ? rows[from.parentElement.sectionRowIndex + move[0]]?.cells[from.cellIndex + move[1]] : rows[0].cells[1];
    if (!to?.matches("td")) return;
    clear();
    lightCell(to);
    to.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
})();
