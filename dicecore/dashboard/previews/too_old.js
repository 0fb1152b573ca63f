// Tells a browser that can't run the page so, and spares it the download. Any browser must parse this.
(function () {
  function isNewEnough() {
    try {
      new RegExp("", "v"); // Streamlit's newest need
      return CSS.supports("selector(:has(a))"); // our style sheets'
    } catch (error) {
      return false;
    }
  }
  if (isNewEnough()) return;
  document.getElementById("first").className = "too-old";
  window.stop();
})();
