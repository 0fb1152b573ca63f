// Share's link or answer, to the clipboard.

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
