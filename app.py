"""The home page, and the script that Streamlit starts."""

import streamlit as st

from dicecore.dashboard import meetup, share, show
from dicecore.dashboard.frame import frame
from dicecore.questions import home

canvas = frame("home")
if meetup.address():
    canvas.places[home.CHART], joining = st.columns((2, 1), gap="medium")
    with joining:
        show.heading("Join in on your phone")
        share.address_with_code(meetup.address())
        share.choose_address()
canvas.draw()
