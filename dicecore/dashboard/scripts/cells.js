// Choosing a heatmap's cell, by mouse, touch or keyboard, or a graph's arrow.
// show.chart marks the charts that allow it.

const SLIP = 10; // px that a tap may move
const REACH = 24; // px from an arrow, within which a tap chooses it

function gridOf(key) {
  const chart = document.querySelector(`.st-key-${key} .js-plotly-plot`);
  const picture = chart?.querySelector(".heatmaplayer image");
  if (!picture || !document.querySelector(`[data-cells="${key}"]`)) return null;
  const { z: shades, hovertext: texts, x, y } = chart.data[0];
  const box = picture.getBoundingClientRect();
  // Each row and column has a width of its own. These are their edges, in px from the first.
  const scaled = (edges, length) => edges.map((edge) => (length * (edge - edges[0])) / (edges.at(-1) - edges[0]));
  return { chart, box, shades, texts, tops: scaled(y, box.height), lefts: scaled(x, box.width) };
}

const graphOf = (key) => {
  const chart = document.querySelector(`.st-key-${key} .js-plotly-plot`);
  return chart?.layout?.meta?.arrows && document.querySelector(`[data-taps="${key}"]`) ? chart : null;
};

// The nearest arrow, as the places of its two nodes.
function arrowAt(chart, { clientX, clientY }) {
  const { spots, arrows } = chart.layout.meta;
  const box = chart.querySelector(".nsewdrag").getBoundingClientRect();
  const { xaxis, yaxis } = chart._fullLayout;
  const seen = spots.map(([x, y]) => [box.left + xaxis.l2p(x) - clientX, box.top + yaxis.l2p(y) - clientY]);
  const distance = ([start, end]) => {
    const [[x, y], [endX, endY]] = [seen[start], seen[end]];
    const [dx, dy] = [endX - x, endY - y];
    const along = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy)));
    return Math.hypot(x + along * dx, y + along * dy);
  };
  return arrows.filter((arrow) => distance(arrow) < REACH).sort((a, b) => distance(a) - distance(b))[0];
}

// A choice changes the page's square where it has a place for that, and else its answer.
function showResult() {
  const square = document.querySelector(".st-key-chosen-square");
  const block = square ? "nearest" : "end";
  (square ?? document.querySelector("h1.question")).scrollIntoView({ behavior: "smooth", block });
}

function chooseArrow(key, start, end) {
  const before = JSON.stringify(graphOf(key)?.layout.meta);
  hold(() => {
    const chart = graphOf(key);
    if (!isIdle() && (!chart || isStale(chart))) return false;
    if (chart && JSON.stringify(chart.layout.meta) === before) {
      ask({ cell: [key, start, end] });
      showResult();
    }
    return true;
  });
}

function chooseCell(key, row, column) {
  const isFilled = (grid) => typeof grid?.shades[row]?.[column] === "number";
  if (!isFilled(gridOf(key))) return;
  hold(() => {
    const grid = gridOf(key);
    if (!isIdle() && (!grid || isStale(grid.chart))) return false;
    if (isFilled(grid)) {
      ask({ cell: [key, row, column] });
      showResult();
    }
    return true;
  });
}

let pressed = null;
let lastChosen = { at: -Infinity };

on("pointerdown", (event) => {
  const key = event.button === 0 && event.target.closest?.(".js-plotly-plot") && keyOf(event.target);
  const grid = key && gridOf(key);
  const arrow = key && graphOf(key) && arrowAt(graphOf(key), event);
  pressed = arrow ? { event, choose: () => chooseArrow(key, ...arrow) } : null;
  if (!grid) return;
  const row = grid.tops.findLastIndex((top) => top <= event.clientY - grid.box.top);
  const column = grid.lefts.findLastIndex((left) => left <= event.clientX - grid.box.left);
  pressed = { event, choose: () => chooseCell(key, row, column) };
});

on("pointerup", ({ clientX: x, clientY: y, timeStamp: at }) => {
  const near = (other) => Math.hypot(x - other.x, y - other.y) < SLIP;
  // The page scrolls after a choice, so the second tap of a double tap would hit another cell.
  const second = at - lastChosen.at < 500 && near(lastChosen);
  if (pressed && near(pressed.event) && !second) {
    lastChosen = { x, y, at };
    pressed.choose();
  }
  pressed = null;
});

const cursor = Object.assign(document.createElement("div"), { className: "cell-cursor" });
let [cursorRow, cursorColumn] = [0, 0];

function moveCursor(button, down, right) {
  const grid = gridOf(button.dataset.cells);
  if (!grid) return;
  const within = (n, count) => Math.max(0, Math.min(count - 1, n));
  cursorRow = within(cursorRow + down, grid.shades.length);
  cursorColumn = within(cursorColumn + right, grid.shades[0].length);
  const frame = grid.chart.getBoundingClientRect();
  Object.assign(cursor.style, {
    top: `${grid.box.top - frame.top + grid.tops[cursorRow]}px`,
    left: `${grid.box.left - frame.left + grid.lefts[cursorColumn]}px`,
    height: `${grid.tops[cursorRow + 1] - grid.tops[cursorRow]}px`,
    width: `${grid.lefts[cursorColumn + 1] - grid.lefts[cursorColumn]}px`,
  });
  grid.chart.append(cursor);
  cursor.scrollIntoView({ block: "nearest" });
  const place = `Row ${cursorRow + 1}, column ${cursorColumn + 1}`;
  const text = (grid.texts?.[cursorRow][cursorColumn] || place).replaceAll("<br>", "; ");
  const plain = new DOMParser().parseFromString(text, "text/html").body.textContent;
  button.querySelector("span").textContent = plain;
}

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const isCellButton = (element) => element.matches?.("[data-cells]");

on("focusin", ({ target }) => isCellButton(target) && moveCursor(target, 0, 0));
on("focusout", ({ target }) => isCellButton(target) && cursor.remove());

on("keydown", (event) => {
  if (!isCellButton(event.target) || !MOVES[event.key]) return;
  event.preventDefault();
  moveCursor(event.target, ...MOVES[event.key]);
});

on("click", ({ target }) => {
  if (isCellButton(target)) chooseCell(target.dataset.cells, cursorRow, cursorColumn);
});
