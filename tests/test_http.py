import json

import httpx2
import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError

from seq2seq.limits import MAX_PAGE_TEXT, MAX_UPLOAD_MB

TEXT = "今天的风很大。"


@pytest.fixture(scope="module")
def client(server):
    return Client(server, verbose=False, analytics_enabled=False)


def test_the_two_endpoints_are_the_whole_api(client, translator, server):
    assert server.startswith("http://127.0.0.1:")
    assert set(client.view_api(return_format="dict")["named_endpoints"]) == {
        "/translate",
        "/compare",
    }
    assert client.predict(TEXT, api_name="/translate") == translator.translate(TEXT).to_dict()
    compared = client.predict(TEXT, beam=2, api_name="/compare")
    assert compared == {name: x.to_dict() for name, x in translator.compare(TEXT, beam=2).items()}


def test_plain_http_gets_the_defaults(server, translator):
    url = f"{server}gradio_api/call/translate"
    event = httpx2.post(url, json={"data": [TEXT]}).json()["event_id"]
    (result,) = json.loads(httpx2.get(f"{url}/{event}").text.rpartition("data: ")[2])
    assert result["text"] == translator.translate(TEXT).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"text": "好" * (MAX_PAGE_TEXT + 1)}, "limit is 5,000"),
        ({"text": TEXT, "beam": 17}, "1 to 16"),
        ({"text": TEXT, "decoder": "best"}, "No decoder"),
        ({"text": [TEXT]}, "must be a string"),
    ],
)
def test_the_server_refuses_with_the_cause(client, options, cause):
    with pytest.raises(AppError, match=cause):
        client.predict(**options, api_name="/translate")


def test_an_upload_past_the_limit_is_refused(server):
    files = {"files": ("big.txt", b"a" * (MAX_UPLOAD_MB * 2**20 + 1))}
    assert httpx2.post(f"{server}gradio_api/upload", files=files).status_code == 413


def test_the_server_hands_out_no_file_of_its_own(server, tmp_path):
    (tmp_path / "mine.txt").write_text("private")
    assert httpx2.get(f"{server}gradio_api/file={tmp_path / 'mine.txt'}").status_code == 403
