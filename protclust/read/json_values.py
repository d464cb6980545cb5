"""Decodes a JSON download one value at a time, so that a large one needs little memory."""

import json
import re
from collections.abc import Iterator
from typing import Any

from protclust.read.source import AGAIN, Source

_SPACE = re.compile(r"[\s,]+")
_LIST_OPENING = re.compile(r'(\{\s*"results"\s*:\s*)?\[')
_EMPTIED_RESULTS = '{"":0,"results":[]'  # the first key keeps it from being opened as a list again
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_LOOK_AHEAD = 200


def json_values(source: Source) -> Iterator[tuple[int, Any]]:
    """The file's values with their lines. A list gives its items; {"results": [...]} gives them, then its own rest."""
    decoder = json.JSONDecoder()
    line, text, position = 1, "", 0
    ended = needs_more = False
    opening: re.Match[str] | None = None
    while not ended or position < len(text):
        start = position
        if not ended and (needs_more or len(text) - start < _LOOK_AHEAD):
            more = source.read(line, text[start:])
            text, position, ended, needs_more = text[start:] + more, 0, not more, False
            continue
        if space := _SPACE.match(text, start):
            position = space.end()
        elif not opening and (opening := _LIST_OPENING.match(text, start)):
            position = opening.end()
        elif opening and text[start] == "]":
            text, position = (_EMPTIED_RESULTS + text[start + 1 :], 0) if opening[1] else (text, start + 1)
            opening = None
            continue
        else:
            try:
                value, position = decoder.raw_decode(text, start)
                if _SURROGATE.search(text, start, position):
                    json.dumps(value, ensure_ascii=False).encode()  # fails on half a character
            except RecursionError as error:
                raise source.error(line, "JSON values are nested deeper than the limit.") from error
            except ValueError as error:
                if ended:
                    source.refuse_stream_error(line, text[start:])
                    raise source.error(line, f"the JSON is cut short or damaged here. {AGAIN}") from error
                needs_more = True
            else:
                yield line, value
        line += text.count("\n", start, position)
    if opening:
        raise source.error(line, f"the file ends before its list of entries does, so it is cut short. {AGAIN}")
