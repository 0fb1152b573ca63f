// Gives way once the live page has an answer. The picture then waits in its chart's place.
{
  const first = document.getElementById("first");
  const picture = first.querySelector("svg");
  const sign = first.querySelector(".answer") ? ":is(.answer, .stAlert, .stProgress)" : ".question";
  const watch = new MutationObserver(() => {
    if (!document.querySelector(`#root ${sign}, [role=dialog]`)) return;
    first.remove();
    const head = [...document.querySelectorAll(".chart-head h2")].find(
      (title) => title.textContent === picture?.getAttribute("aria-label"),
    );
    const place = head?.closest(".stElementContainer").nextElementSibling;
    const gap = place?.querySelector("[data-testid=stSkeleton]");
    if (gap && !gap.contains(picture)) {
      Object.assign(gap.style, { height: "340px", background: "none", animation: "none" });
      Object.assign(picture.style, { width: "100%", height: "100%" });
      gap.append(picture);
    }
    if (!picture || document.querySelector(".main-svg") || performance.now() > 60000) watch.disconnect();
  });
  if (first.matches(".unwanted")) first.remove();
  else watch.observe(document.body, { childList: true, subtree: true });
}
