"""Streamlit: the page frame, inputs bound to the link, caches, workers and error display."""
