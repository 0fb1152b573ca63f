// The rooms that this browser hosts or has joined. Only the browser keeps this list.

const ROOM_LIST = "dicecore-rooms";

function knownRooms() {
  try {
    const rooms = Object.entries(JSON.parse(localStorage.getItem(ROOM_LIST)) ?? {});
    return Object.fromEntries(rooms.filter(([, room]) => room.until > Date.now()));
  } catch {
    return {};
  }
}

// Without `yours`, the room is forgotten.
function noteRoom(code, yours) {
  const room = yours && { role: yours.role, until: Date.now() + 1000 * yours.seconds };
  try {
    localStorage.setItem(ROOM_LIST, JSON.stringify({ ...knownRooms(), [code]: room }));
  } catch {
    // A browser that stores nothing has no list.
  }
}

function listRooms(place) {
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const newestFirst = Object.entries(knownRooms()).sort(([, a], [, b]) => b.until - a.until);
  const rows = newestFirst.map(([code, { role }]) => {
    const row = element("p", { style: "margin: 0; padding-block: 0.4rem" });
    const link = element("a", { href: `?code=${code}`, textContent: `Room ${code}` });
    link.style.color = "var(--st-primary-color)";
    row.append(link, ` · ${role}`);
    return row;
  });
  const heading = element("h2", { className: "section", textContent: "Your rooms" });
  place.replaceChildren(...(rows.length ? [heading, ...rows] : []));
}
