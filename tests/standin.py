"""Enough of the Hub, on loopback, for the real client to upload and download."""

import base64
import contextlib
import hashlib
import json
import re
import socket
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(handler):
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


@dataclass
class Repo:
    settings: dict = field(default_factory=dict)
    commits: dict = field(default_factory=dict)  # oldest first

    @property
    def head(self):
        return next(reversed(self.commits), "0" * 40)

    @property
    def files(self):
        return self.commits.get(self.head, {})

    @property
    def private(self):
        return bool(self.settings.get("private") or self.settings.get("visibility") == "private")

    def commit(self, changes):
        files = {name: data for name, data in (self.files | changes).items() if data is not None}
        self.commits[hashlib.sha1(repr((len(self.commits), files)).encode()).hexdigest()] = files
        return self.head


class Hub:
    TOKEN = "hf_standin"

    def __init__(self):
        self.repos = {}  # a Space's name starts with spaces/
        self.downloads = []
        self.refuse_writes = None  # an HTTP status
        self.silent_on = None  # a pattern of paths that get no answer
        self.closing = threading.Event()

    def handler(self):
        hub = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                path = unquote(urlsplit(self.path).path)
                if hub.silent_on and re.search(hub.silent_on, path):
                    hub.closing.wait(60)
                    # Without an answer, a client that still waits would retry into the next test.
                    with contextlib.suppress(OSError):
                        self.send_response(404)
                        self.send_header("X-Error-Code", "EntryNotFound")
                        self.end_headers()
                    return
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                trusted = self.headers.get("Authorization") == f"Bearer {hub.TOKEN}"
                status, reply, headers = hub.route(self.command, path, body, trusted)
                data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(data)}).items():
                    self.send_header(name, value)
                self.end_headers()
                if self.command != "HEAD":
                    self.wfile.write(data)

            do_GET = do_HEAD = do_POST = answer

            def log_message(self, *_):
                pass

        return Handler

    def route(self, method, path, body, trusted):
        if path == "/api/validate-yaml":
            return 200, {}, {}
        if method == "POST" and self.refuse_writes:
            return self.refuse_writes, {"error": "refused"}, {}
        if path == "/api/repos/create":
            settings = json.loads(body)
            name = "spaces/" * (settings.get("type") == "space") + "{organization}/{name}".format(
                **settings
            )
            status = 409 if name in self.repos else 200
            self.repos.setdefault(name, Repo(settings))
            return status, {"url": f"{self.url}/{name}"}, {}
        match = re.fullmatch(
            r"/(?:api/)?(?:models/)?((?:spaces/)?[^/]+/[^/]+)(?:/(\w+)/([^/]+)/?(.*))?", path
        )
        name, action, revision, file = match.groups() if match else [None] * 4
        repo = self.repos.get(name)
        if not repo or (repo.private and not trusted):
            return 404, {}, {"X-Error-Code": "RepoNotFound"}
        if method == "POST":
            return 200, self._write(name, action, body), {}
        commit = repo.head if revision in (None, "main") else revision
        if commit not in repo.commits and revision:
            return 404, {}, {"X-Error-Code": "RevisionNotFound"}
        files = repo.commits.get(commit, {})
        if action == "tree":
            entries = [
                {"type": "file", "path": k, "size": len(v), "oid": _oid(v)}
                for k, v in files.items()
            ]
            return 200, entries, {}
        if action != "resolve":
            siblings = [{"rfilename": each} for each in files]
            return (
                200,
                {"id": name, "sha": commit, "private": repo.private, "siblings": siblings},
                {},
            )
        if file not in files:
            return 404, {}, {"X-Error-Code": "EntryNotFound"}
        self.downloads += [file] * (method == "GET")
        return 200, files[file], {"ETag": f'"{_oid(files[file])}"', "X-Repo-Commit": commit}

    def _write(self, name, action, body):
        if action == "preupload":
            files = json.loads(body)["files"]
            return {
                "files": [
                    {"path": x["path"], "uploadMode": "regular", "shouldIgnore": False}
                    for x in files
                ]
            }
        values = [x["value"] for x in map(json.loads, body.splitlines()) if x["key"] == "file"]
        commit = self.repos[name].commit(
            {x["path"]: base64.b64decode(x["content"]) for x in values}
        )
        return {"commitUrl": f"{self.url}/{name}/commit/{commit}", "commitOid": commit}


def _oid(data):
    return hashlib.sha1(data).hexdigest()
