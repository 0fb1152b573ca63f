FROM python:3.12-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt "psycopg[binary]>=3.2" \
    && useradd --create-home --uid 1000 dicecore
COPY .streamlit/config.toml .streamlit/
COPY app.py .
COPY pages pages
COPY dicecore dicecore

USER 1000
# Rooms are kept in the user's data folder.
VOLUME /home/dicecore
EXPOSE 8501
ENV STREAMLIT_SERVER_ADDRESS=0.0.0.0
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import os, urllib.request as web; base = os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'); web.urlopen('http://127.0.0.1:8501/' + (base + '/_stcore/health').lstrip('/'), timeout=4)"]
CMD ["python", "-m", "dicecore.dashboard.server"]
