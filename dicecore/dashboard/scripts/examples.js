// Home's examples lie under the chart. Their answer is at the top.

on("click", ({ target }) => {
  target.closest?.("[class*=st-key-try-] button")?.closest(".stMain").scrollTo(0, 0);
});
