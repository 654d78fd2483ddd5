"""`blockwright call`. The standard library's client, since it is the quickest to import."""

import json
import os
import sys
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import quote

from blockwright.core.base.limits import REQUEST_BYTES
from blockwright.shell import access
from blockwright.shell.addresses import LOOPBACK, Address
from blockwright.shell.problems import Problem, say
from blockwright.shell.settings_file import PREFIX, data_folder


def run_call(
    tool: str, text: str, as_json: bool, data: Path | None, config: Path | None, port: int | None
) -> bool:
    body = _arguments(sys.stdin.buffer.read() if text == "-" else text)
    folder = data_folder(data, config)
    address = access.announced(folder)
    token = access.stored_token(folder, "agent")
    if port is not None and (address is None or address.port != port):
        address, token = Address(LOOPBACK, port), os.environ.get(f"{PREFIX}OPERATOR_TOKEN", token)
    if address is None:
        raise Problem(
            f"No serve is running on {folder}. Start `blockwright serve`, or give its --data."
        )
    if token is None:
        raise Problem(f"{folder} holds no token. Give the --data of the serve on {address}.")
    answer = _post(address, token, tool, body)
    if as_json:
        print(json.dumps(answer, ensure_ascii=False, indent=2))
    elif answer["ok"]:
        print(answer["data"]["text"])
    else:
        say(answer["error"]["message"])
    return bool(answer["ok"])


def _arguments(text: str | bytes) -> bytes:
    try:
        arguments = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Problem(
            f"""The arguments are not JSON ({error}). Write them like '{{"timeout": 0}}'."""
        ) from None
    body = json.dumps(arguments).encode()
    if len(body) > REQUEST_BYTES:
        raise Problem(f"A request may hold at most {REQUEST_BYTES // 2**20} MiB.")
    return body


def _post(address: Address, token: str, tool: str, body: bytes) -> dict[str, Any]:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    connection = HTTPConnection(address.host, address.port)
    try:
        connection.request("POST", f"/tools/{quote(tool, safe='')}", body, headers)
        answer = json.load(connection.getresponse())
    except (ConnectionRefusedError, OverflowError):
        raise Problem(f"No serve answers on {address}. Start `blockwright serve`.") from None
    except (OSError, HTTPException):
        raise Problem(f"The serve on {address} stopped before it answered.") from None
    except ValueError:
        answer = None
    finally:
        connection.close()
    if not isinstance(answer, dict) or "ok" not in answer:
        raise Problem(f"What answers on {address} is not Blockwright.")
    return answer
