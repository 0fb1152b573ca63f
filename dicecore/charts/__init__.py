"""Charts as numbers, and an adapter each for Plotly, SVG, PNG and text. No dice are known here."""
