// Puts room_list.js's list on the Room page.

export default function start({ parentElement, data }) {
  if (data.missing) noteRoom(data.missing);
  const place = parentElement.querySelector(".your-rooms") ?? parentElement.appendChild(document.createElement("div"));
  place.className = "your-rooms";
  listRooms(place);
}
