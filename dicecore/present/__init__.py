"""What the pages show, as plain data: sentences, tables and Plotly figures. No Streamlit."""
