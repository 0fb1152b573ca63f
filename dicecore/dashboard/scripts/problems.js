// Brings a new message about a mistake into view, once the page has caught up.

let lastProblem = "";

function showNewProblem() {
  if (!isIdle() || document.documentElement.hasAttribute("data-behind")) return;
  const problem = document.querySelector("[data-testid=stAlertContentError]");
  const text = problem?.textContent ?? "";
  if (text === lastProblem) return;
  lastProblem = text;
  if (!problem) return;
  const margin = 24;
  const fold = visualViewport.offsetTop + visualViewport.height; // above a phone's keyboard
  let distance = problem.getBoundingClientRect().bottom + margin - fold;
  // Whoever is typing must still see their field.
  if (document.activeElement.matches(FIELD)) {
    distance = Math.min(distance, document.activeElement.getBoundingClientRect().top - margin);
  }
  if (distance > 0) problem.closest(".stMain").scrollBy(0, distance);
}

new MutationObserver(() => requestAnimationFrame(showNewProblem)).observe(document.documentElement, {
  subtree: true,
  attributeFilter: ["data-behind", "data-ready", "data-test-script-state"],
});
