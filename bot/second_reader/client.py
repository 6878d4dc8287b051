"""One request to a Chat Completions API."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

DAILY_CALLS = 100
TIMEOUT_SECONDS = 15
MAX_ANSWER_BYTES = 256 * 1024


class ModelError(Exception):
    """The message is one word for the metrics, and holds nothing of the request or the answer."""


@dataclass(frozen=True, slots=True)
class Model:
    url: str
    name: str
    api_key: str | None = field(default=None, repr=False)

    async def choose(self, instructions: str, text: str, options: Mapping[str, Sequence[str]]) -> dict[str, str]:
        """One of the options for each name. Raises ModelError."""
        schema = {
            "type": "object",
            "properties": {name: {"type": "string", "enum": list(words)} for name, words in options.items()},
            "required": list(options),
            "additionalProperties": False,
        }
        request = {
            "model": self.name,
            "messages": [{"role": "system", "content": instructions}, {"role": "user", "content": text}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "choice", "strict": True, "schema": schema},
            },
        }
        reply = await self._post(request)
        try:
            answer = json.loads(json.loads(reply)["choices"][0]["message"]["content"])
        except (ValueError, LookupError, TypeError, RecursionError):
            raise ModelError("malformed") from None
        if not (
            isinstance(answer, dict)
            and "rule" in answer
            and all(answer[name] in options.get(name, ()) for name in answer)
        ):
            raise ModelError("malformed")
        return answer

    async def _post(self, request: object) -> bytes:
        import aiohttp  # here, since it would slow the start of every command

        from bot.github.session import open_session

        headers = {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        address, timeout = f"{self.url.rstrip('/')}/chat/completions", aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
        try:
            async with (
                open_session() as session,
                # A redirect would take the key and the issue to another address.
                session.post(
                    address, json=request, headers=headers, timeout=timeout, allow_redirects=False
                ) as response,
            ):
                if response.status != 200:
                    raise ModelError(f"status-{response.status}")
                reply = bytearray()
                async for chunk in response.content.iter_any():
                    reply += chunk
                    if len(reply) > MAX_ANSWER_BYTES:
                        raise ModelError("malformed")
                return bytes(reply)
        except TimeoutError:
            raise ModelError("timeout") from None
        except (aiohttp.ClientError, ValueError):
            raise ModelError("unreachable") from None
