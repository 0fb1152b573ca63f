// Shows a room, and sends its moves until they are heard.
// room_list.js comes before this file.
// Either room_by_streamlit.js or room_by_fetch.js follows this file, and carries the messages.

const PATIENCE = 3000; // ms, after which a message is sent again
const REST = 550; // ms between two moves of one kind; a little over limits.MOVE_SECONDS
const TYPING = 900; // ms without a key, after which a nickname is sent
const STEPPING = 1200; // ms after a step, in which a second tap would land on something new
const LONGEST_TYPED = 200; // characters sent of a nickname, which is far more than is allowed
// These redraw the host's controls, so all of them rest.
const REARRANGING = ["next", "back", "restart", "restore", "remove", "remove-from", "readmit", "promote", "demote"];
const TALLIES = ["real", "untally"]; // never rest: each tap is named, and waits its turn
const WAITING = "Waiting for the network…";
const secrets = new Map(); // for a browser that refuses to store anything

function randomName() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function secretFor(code, granted) {
  const [key, fresh] = [`dicecore-room-${code}`, randomName()];
  let secret = granted ?? secrets.get(key);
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

// A tap is lost if its button is replaced under the finger, so a fold keeps the rows that are the same.
function redraw(section, html) {
  const fresh = Object.assign(document.createElement("section"), { innerHTML: html });
  const [shown, wanted] = [section, fresh].map((one) => one.querySelector(":scope > details:only-child > div"));
  if (!shown || !wanted) return section.replaceChildren(...fresh.childNodes);
  const [old, rows] = [[...shown.children], [...wanted.children]];
  rows.forEach((row, place) => {
    if (!old[place]) shown.append(row);
    else if (!old[place].isEqualNode(row)) old[place].replaceWith(row);
  });
  for (const row of old.slice(rows.length)) row.remove();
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
  let listedAs = "";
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
    if (TALLIES.includes(move[0])) move[2] = randomName();
    if (moves.push(move) === 1) say();
    markBusy();
  }

  function markBusy() {
    const busy = [...resting, ...moves.map(([kind]) => kind)];
    const isRearranging = busy.some((kind) => REARRANGING.includes(kind));
    for (const button of root.querySelectorAll("[data-move]")) {
      const [kind] = JSON.parse(button.dataset.move);
      if (!TALLIES.includes(kind)) button.ariaDisabled = isRearranging || busy.includes(kind);
    }
  }

  function showBesideNickname(words) {
    const section = sections.get("nickname");
    section.querySelector(".problem")?.remove();
    section.querySelector("input").ariaInvalid = Boolean(words);
    if (!words) return;
    const mistake = section.appendChild(Object.assign(problem.cloneNode(), { textContent: words }));
    mistake.scrollIntoView({ block: "nearest" });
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
    if (data.yours && listedAs !== code + data.yours.role) {
      listedAs = code + data.yours.role;
      noteRoom(code, data.yours);
    }
    if (data.again) firstWithMove = null;
    const settled = firstWithMove !== null && data.heard >= firstWithMove;
    const [kind] = settled ? moves.shift() : [];
    if (settled) {
      firstWithMove = null;
      resting.add(kind);
      later(`rest ${kind}`, REARRANGING.includes(kind) ? STEPPING : REST, () => (resting.delete(kind), markBusy()));
      if (data.file) save(`room-${code}.csv`, data.file);
    }
    draw(data);
    if (kind === "name" && sections.has("nickname")) showBesideNickname(data.problem);
    else if (data.problem) {
      problem.textContent = data.problem;
      later("problem", 8000, () => (problem.textContent = ""));
    }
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
    const focused = controls().indexOf(document.activeElement);
    section.digest = digest;
    redraw(section, html);
    controls()[focused]?.focus({ preventScroll: true });
  }

  const rename = (field) => make(["name", field.value.slice(0, LONGEST_TYPED)]);

  listen(root, "click", ({ target }) => {
    const button = target.closest("[data-move]");
    if (!button || button.ariaDisabled === "true") return;
    make(JSON.parse(button.dataset.move));
  });
  listen(root, "input", ({ target }) => later("name", TYPING, () => rename(target)));
  listen(root, "change", ({ target }) => later("name", 0, () => rename(target)));
  listen(root, "keydown", ({ target, key }) => key === "Enter" && target.matches("input") && target.blur());
  listen(document, "visibilitychange", () => code && root.isConnected && !document.hidden && say());
  return { hear, listen };
}
