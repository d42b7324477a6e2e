"""A chat model behind the HTTP interface that OpenAI's and most other servers offer."""

import http.client
import json
import time
import urllib.error
import urllib.request
from typing import Any

from playfield.errors import PlayfieldError

Messages = list[dict[str, str]]

_PASSING = {408, 409, 429, 500, 502, 503, 504}
_LONGEST_WAIT_S = 60.0


class EndpointError(PlayfieldError):
    """The endpoint cannot be reached, refused a request, or did not answer as a chat model."""


class _StayPut(urllib.request.HTTPRedirectHandler):
    """A redirect would take the key to another host."""

    def redirect_request(self, *_: Any) -> None:
        return None


class Endpoint:
    """A model at a base `url` such as "http://127.0.0.1:8000/v1".

    `key` is sent as a bearer token. `settings`, such as `max_tokens`, go into every request. A
    failure that may pass is tried again `retries` times, after longer and longer waits.
    """

    def __init__(
        self,
        url: str,
        model: str,
        *,
        key: str | None = None,
        timeout: float = 300,
        retries: int = 5,
        **settings: Any,
    ) -> None:
        if not url.startswith(("http://", "https://")):
            raise ValueError(
                f"an endpoint's address begins with http:// or https://, unlike {url!r}"
            )
        self.url = url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._body = {"model": model, "temperature": 0, **settings}
        self._headers = {"Content-Type": "application/json"}
        self._headers |= {"Authorization": f"Bearer {key}"} if key else {}
        self._timeout, self._retries = timeout, retries
        self._opener = urllib.request.build_opener(_StayPut)

    def __call__(self, messages: Messages) -> str:
        """The model's reply."""
        body = json.dumps(self._body | {"messages": messages}).encode()
        answer = self._post(urllib.request.Request(self.url, body, self._headers))
        try:
            return str(json.loads(answer)["choices"][0]["message"]["content"] or "")
        except (ValueError, LookupError, TypeError):
            raise EndpointError(f"{self.url} gave no chat completion: {answer[:200]!r}") from None

    def _post(self, request: urllib.request.Request) -> bytes:
        for attempt in range(self._retries + 1):
            wait_s = 2.0**attempt / 2
            try:
                with self._opener.open(request, timeout=self._timeout) as response:
                    return bytes(response.read())
            except urllib.error.HTTPError as error:
                with error:
                    fault = f"HTTP status {error.code}: {error.read(200)!r}"
                if error.code not in _PASSING:
                    break
                asked = error.headers.get("Retry-After", "")
                wait_s = float(asked) if asked.isdecimal() else wait_s
            except (OSError, http.client.HTTPException) as error:
                fault = str(getattr(error, "reason", error))
            if attempt < self._retries:
                time.sleep(min(wait_s, _LONGEST_WAIT_S))
        raise EndpointError(f"{self.url}: {fault}")
