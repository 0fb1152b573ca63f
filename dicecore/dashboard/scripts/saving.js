// Taking things away: Share's link or answer to the clipboard, and a chart as a PNG.

on("click", async ({ target }) => {
  if (!target.matches?.("[data-copy]")) return;
  const text = target.previousElementSibling;
  getSelection().selectAllChildren(text);
  // Plain HTTP, as at a meetup, has no navigator.clipboard.
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(text.textContent).then(() => true, () => false)
    : false;
  const label = (target.dataset.copy ||= target.textContent);
  target.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected: copy it";
  setTimeout(() => (target.textContent = label), 2500);
});

on("click", ({ target }) => {
  const key = target.dataset?.png;
  if (!key) return;
  hold(() => {
    const chart = document.querySelector(`.st-key-${key} .js-plotly-plot`);
    if (!isIdle() && (!chart || isStale(chart))) return false;
    // Plotly redraws a moment after its element is current.
    if (chart) requestAnimationFrame(() => setTimeout(() => savePng(chart, key)));
    return true;
  });
});

function linesOf(pen, text, width) {
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

async function pictureOf(layer) {
  const copy = layer.cloneNode(true);
  // The legend's hatching is defined in the bars' layer.
  for (const pattern of layer.parentNode.querySelectorAll("pattern")) copy.append(pattern.cloneNode(true));
  const texts = layer.querySelectorAll("text");
  // The page's style sheet and fonts don't reach into an image.
  copy.querySelectorAll("text").forEach((text, i) => {
    const { fill, fontSize } = getComputedStyle(texts[i]);
    Object.assign(text.style, { fill, fontSize, fontFamily: "sans-serif" });
  });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

// Streamlit doesn't expose Plotly's own export, which would also leave out the title and notes.
async function savePng(chart, key) {
  const [scale, margin, lineHeight] = [2, 20, 22];
  const button = document.querySelector(`[data-png="${key}"]`);
  const { width, height } = chart.getBoundingClientRect();
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const lines = [
    ["bold 16px sans-serif", button.previousSibling.textContent],
    ["14px sans-serif", document.querySelector(".headline").textContent],
    ["12px sans-serif", button.dataset.note],
  ].flatMap(([font, text]) => {
    pen.font = font;
    return linesOf(pen, text, width).map((line) => [font, line]);
  });
  const top = margin + lines.length * lineHeight;
  [canvas.width, canvas.height] = [scale * (width + 2 * margin), scale * (top + height + margin)];
  const theme = getComputedStyle(document.querySelector(".stApp"));
  pen.fillStyle = theme.backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.fillStyle = theme.color;
  lines.forEach(([font, line], i) => {
    pen.font = font;
    pen.fillText(line, margin, margin + (i + 0.6) * lineHeight);
  });
  const layers = [...chart.querySelectorAll("svg.main-svg:not(:has(.hoverlayer))")];
  for (const image of await Promise.all(layers.map(pictureOf))) pen.drawImage(image, margin, top);
  const download = `${server.data.page}-${key}.png`;
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download }).click();
}
