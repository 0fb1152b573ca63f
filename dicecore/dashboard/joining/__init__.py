"""The plain page that a room's QR code opens, without Streamlit's megabytes of script."""
