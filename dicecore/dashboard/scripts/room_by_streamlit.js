// Carries room.js's messages over Streamlit's connection. dashboard/room.py is the other end.

const CHANNEL = "dicecoreRoom";
const isConnected = () => document.querySelector(".stApp").dataset.testConnectionState === "CONNECTED";

export default function start({ parentElement }) {
  if (parentElement.querySelector(".room")) return;
  const room = showRoom(parentElement, {
    send: (message) => window[CHANNEL].setStateValue("said", message),
    isReady: isConnected,
    showsOutage: () => !isConnected(), // the frame does
    scrollToTop: () => parentElement.closest(".stMain").scrollTo(0, 0),
  });
  const hear = () => room.hear(window[CHANNEL].data);
  room.listen(window, CHANNEL, hear);
  if (window[CHANNEL]?.parentElement.isConnected) hear();
}
