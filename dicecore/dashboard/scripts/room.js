// Shows a room, and sends its moves until they are heard.
// Either room_by_streamlit.js or room_by_fetch.js follows this file, and carries the messages.

const PATIENCE = 3000; // ms, after which a message is sent again
const REST = 550; // ms between two moves of one kind; a little over limits.MOVE_SECONDS
const TYPING = 900; // ms without a key, after which a nickname is sent
const STEPPING = 1200; // ms after a step, in which a second tap would land on something new
const LONGEST_TYPED = 200; // characters sent of a nickname, which is far more than is allowed
const WAITING = "Waiting for the network…";
const secrets = new Map(); // for a browser that refuses to store anything

function secretFor(code, granted) {
  const key = `dicecore-room-${code}`;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  let secret = granted ?? secrets.get(key);
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    localStorage.setItem(key, (secret ??= localStorage.getItem(key) ?? fresh));
  } catch {
    secret ??= fresh;
  }
  secrets.set(key, secret);
  return secret;
}

function save(name, base64) {
  const file = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// The transport passes each reply to `hear`, starting with one that has only the room's code.
function showRoom(parentElement, transport) {
  const root = parentElement.appendChild(document.createElement("div"));
  const problem = Object.assign(document.createElement("p"), { className: "problem", role: "alert" });
  const sections = new Map();
  const moves = []; // not yet heard; only the first is on its way
  const resting = new Set(); // kinds of move
  const timers = {};
  const ending = new AbortController();
  let [code, secret, number, firstWithMove] = ["", "", Date.now(), null];
  root.className = "room";
  root.append(problem);

  const later = (name, delay, act) => {
    clearTimeout(timers[name]);
    timers[name] = setTimeout(() => (root.isConnected ? act() : ending.abort()), delay);
  };
  const listen = (target, kind, listener) =>
    target.addEventListener(kind, listener, { signal: ending.signal });

  function say() {
    later("say", PATIENCE, () => {
      if (!transport.showsOutage()) problem.textContent ||= WAITING;
      say();
    });
    if (!transport.isReady()) return;
    const have = Object.fromEntries([...sections].map(([name, one]) => [name, one.digest]));
    number += 1;
    if (moves.length) firstWithMove ??= number;
    const [move, wide] = [moves[0] ?? [], matchMedia("(min-width: 1000px) and (hover: hover)").matches];
    transport.send({ code, secret, number, have, move, wide });
  }

  function make(move) {
    problem.textContent = "";
    if (moves.push(move) === 1) say();
    markBusy();
  }

  function markBusy() {
    for (const button of root.querySelectorAll("[data-move]")) {
      const [kind] = JSON.parse(button.dataset.move);
      button.ariaDisabled = resting.has(kind) || resting.has("next") || moves.some((move) => move[0] === kind);
    }
  }

  function hear(data) {
    if (!root.isConnected) return ending.abort();
    if (data.code !== code || (data.grant && data.grant !== secret)) {
      [code, secret, moves.length, firstWithMove] = [data.code, secretFor(data.code, data.grant), 0, null];
      return say();
    }
    if (!data.parts || data.heard <= root.heard) return;
    root.heard = data.heard;
    if (problem.textContent === WAITING) problem.textContent = "";
    const settled = firstWithMove !== null && data.heard >= firstWithMove;
    if (settled) {
      const [kind] = moves.shift();
      firstWithMove = null;
      resting.add(kind);
      later(`rest ${kind}`, kind === "next" ? STEPPING : REST, () => (resting.delete(kind), markBusy()));
      if (data.file) save(`room-${code}.csv`, data.file);
    }
    if (data.problem) {
      problem.textContent = data.problem;
      later("problem", 8000, () => (problem.textContent = ""));
    }
    draw(data);
    if (settled && moves.length) say();
    else if (data.heard === number) later("say", 1000 * data.pace, say);
  }

  function draw({ parts, layout }) {
    if (root.className !== `room ${layout}`) transport.scrollToTop();
    root.className = `room ${layout}`;
    for (const [name, section] of sections) {
      if (parts.every(([wanted]) => wanted !== name)) section.remove(), sections.delete(name);
    }
    let before = problem;
    for (const [name, digest, html] of parts) {
      if (!sections.has(name)) {
        sections.set(name, Object.assign(document.createElement("section"), { className: name }));
      }
      const section = sections.get(name);
      if (html !== null && digest !== section.digest) fill(section, digest, html);
      if (before.nextSibling !== section) before.after(section);
      before = section;
    }
    markBusy();
  }

  // What the visitor has opened, is typing or has the keyboard on stays as it is.
  function fill(section, digest, html) {
    if (section.querySelector("input:focus")) return;
    const controls = () => [...section.querySelectorAll("button, summary")];
    const [wasOpen, focused] = [section.querySelector("[open]"), controls().indexOf(document.activeElement)];
    Object.assign(section, { digest, innerHTML: html });
    if (wasOpen) section.querySelector("details").open = true;
    controls()[focused]?.focus({ preventScroll: true });
  }

  const rename = (field) => make(["name", field.value.slice(0, LONGEST_TYPED)]);

  listen(root, "click", ({ target }) => {
    const button = target.closest("[data-move]");
    if (!button || button.ariaDisabled === "true") return;
    if (!button.dataset.confirm || confirm(button.dataset.confirm)) make(JSON.parse(button.dataset.move));
  });
  listen(root, "input", ({ target }) => later("name", TYPING, () => rename(target)));
  listen(root, "change", ({ target }) => later("name", 0, () => rename(target)));
  listen(root, "keydown", ({ target, key }) => key === "Enter" && target.matches("input") && target.blur());
  listen(document, "visibilitychange", () => code && root.isConnected && !document.hidden && say());
  return { hear, listen };
}
