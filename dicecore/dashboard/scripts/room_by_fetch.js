// Carries room.js's messages as plain requests. joining/route.py is the other end.

const GIVE_UP = 8000; // ms, after which a request counts as lost
const inside = document.querySelector("#inside");
const { code } = inside.dataset;
let isMoving = false;

async function request(message) {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), GIVE_UP);
  const response = await fetch(`?code=${code}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ...message, address: location.origin + location.pathname }),
    signal: waiting.signal,
  });
  return response.ok ? response.json() : null;
}

async function send(message) {
  const hasMove = message.move.length > 0;
  if (hasMove) isMoving = true;
  const reply = await request(message).catch(() => null); // the room asks again
  if (hasMove) isMoving = false;
  if (!reply) return;
  if (reply.missing) return askForAnother(reply.missing);
  document.querySelector("#joining")?.remove();
  room.hear({ ...reply, code, heard: message.number });
}

function askForAnother(reason) {
  inside.remove();
  noteRoom(code);
  listRooms(document.querySelector(".your-rooms"));
  document.querySelector("form").hidden = false;
  document.querySelector("#mistake").textContent = reason;
}

const room = showRoom(inside, {
  send,
  // Requests can overtake each other, and a late copy of a vote would undo the next one.
  isReady: () => !isMoving,
  showsOutage: () => false,
  scrollToTop: () => scrollTo(0, 0),
});
room.hear({ code });
