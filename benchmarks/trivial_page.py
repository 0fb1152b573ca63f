"""The least that a Streamlit page can do: the yardstick for `latency`."""

import streamlit as st

st.html(f'<p class="answer">{len(st.text_input("Text"))}</p>')
