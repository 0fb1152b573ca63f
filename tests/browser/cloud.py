"""A stand-in for Community Cloud, on loopback.

Every public address gives one outer page, which frames the app under `/~/+/`. Streamlit tells that
page of each new page name and query, and it keeps the address bar in step.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import servers

OUTER_PAGE = """<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<iframe name="app" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"
  sandbox="allow-forms allow-modals allow-popups allow-same-origin allow-scripts allow-downloads">
</iframe>
<script>
document.querySelector("iframe").src = `/~/+${location.pathname}${location.search}`;
addEventListener("message", ({ data }) => {
  const address = new URL(location);
  if (data.type === "SET_QUERY_PARAM") address.search = data.queryParams;
  if (data.type === "SET_CURRENT_PAGE_NAME") address.pathname = data.currentPageName;
  if (address.href !== location.href) history.replaceState({}, "", address);
});
</script>"""

SETTINGS = """
pid nginx.pid;
error_log stderr;
events {}
http {
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
  uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  server {
    listen 127.0.0.1:%d;
    location / { root .; try_files /outer.html =404; }
    location /~/+/ {
      proxy_pass %s/;
      proxy_http_version 1.1;
      proxy_buffering off;
      proxy_set_header Host $http_host;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection $http_connection;
    }
  }
}"""


@contextmanager
def community_cloud(app):
    port = servers.free_port()
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # started as root, its workers run as nobody
        Path(folder, "outer.html").write_text(OUTER_PAGE)
        Path(folder, "nginx.conf").write_text(SETTINGS % (port, app.url))
        command = [servers.nginx_path(), "-p", folder, "-c", "nginx.conf", "-g", "daemon off;"]
        with servers.serving(command, port) as host:
            yield host
