"""Turn the SDK's exceptions and a reply's stop reason into one line with a cause and a next step."""

from contextlib import suppress
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import anthropic
import httpx2

from tracewind.core.errors import TracewindError
from tracewind.model.access import ADDRESS_VARIABLE, KEY_VARIABLE, Access
from tracewind.model.errors import LastingError, ModelError, NoKeyError, PassingError, SilenceError

SET_KEY = f'Set {KEY_VARIABLE}, or in the editor run "Tracewind: Set API key".'
SET_ADDRESS = f"Check the base URL ({ADDRESS_VARIABLE}, or the setting tracewind.claude.baseUrl)."
SET_PROXY = "Check HTTPS_PROXY, or the setting http.proxy."
# An error in mid-stream has the status 200, so its type has to tell.
STATUS_OF_TYPE = {"rate_limit_error": 429, "overloaded_error": 529, "api_error": 500, "billing_error": 402}
LONGEST_QUOTE = 200  # Characters of the server's own message.


def require_usable(access: Access) -> None:
    """Another server than Anthropic's may need no key."""
    if not access.key and access.is_anthropic:
        raise NoKeyError(f"There is no API key, which the Claude engine needs. {SET_KEY}")
    if not (access.key.isascii() and access.key.isprintable()):
        raise LastingError(f"The API key has characters that no key has, so copy it again. {SET_KEY}")
    with suppress(httpx2.InvalidURL):
        address = httpx2.URL(access.address)
        if address.scheme in ("http", "https") and address.host:
            return
    raise LastingError(f"The API's address is not an http or https URL. {SET_ADDRESS}")


def silence(access: Access) -> SilenceError:
    return SilenceError(f"{access.host} timed out after {access.timeout:g} s. Try again, or raise the time-out.")


def cut_short() -> PassingError:
    return PassingError("The reply was cut short, as by a dropped connection. Try again.")


def unfinished(stop_reason: str | None) -> ModelError:
    if stop_reason is None:
        return cut_short()
    if stop_reason == "refusal":
        return ModelError("The model refused to answer. Try another model, or leave this part to the local engine.")
    if stop_reason in ("max_tokens", "model_context_window_exceeded"):
        return ModelError(f"The reply ran out of tokens ({stop_reason}). Try another model, or a smaller selection.")
    return ModelError(f"The model stopped early ({stop_reason}). Try again, or try another model.")


def explained(error: anthropic.APIError, access: Access) -> TracewindError:
    if isinstance(error, anthropic.APIStatusError):
        return _refused(error, access)
    cause = error.__cause__
    if isinstance(cause, httpx2.ProxyError | httpx2.ConnectError | httpx2.ConnectTimeout):
        return _unreachable(cause, access)
    return silence(access) if isinstance(error, anthropic.APITimeoutError) else cut_short()


def _refused(error: anthropic.APIStatusError, access: Access) -> TracewindError:
    status, host = STATUS_OF_TYPE.get(error.type or "", error.status_code), access.host
    said = " ".join(str(error.api_message or "no reason given").split())
    said = (said.replace(access.key, "[key]") if access.key else said)[:LONGEST_QUOTE].rstrip(".")
    if status == 401:
        problem = "rejected the API key" if access.key else "wants an API key, and there is none"
        return LastingError(f"{host} {problem} (401). {SET_KEY}")
    if status == 402 or "spend_limit" in (error.error_code or "") or "credit balance" in said:
        return LastingError(f"The account has no credit left ({said}). Add credit, or raise its limit, in the Console.")
    if status == 403:
        return LastingError(f"{host} denies this key access (403: {said}). Try another model or another key.")
    if status == 404 and error.type:
        return LastingError(f'{host} does not know the model "{access.model}" (404). Choose another model.')
    if status in (404, 405):
        return LastingError(f"{host} has no Messages API at that address ({status}). {SET_ADDRESS}")
    if status == 407:
        return LastingError(f"The proxy wants a user name and a password (407). {SET_PROXY}")
    if status == 429:
        message = "The account's rate limit was reached (429). Wait a minute, or lower the concurrency."
        return PassingError(message, _retry_after(error))
    if status >= 500 or status == 408:
        trouble = "is overloaded" if status == 529 else "failed"
        return PassingError(f"{host} {trouble} ({status}). Try again in a few minutes.", _retry_after(error))
    return ModelError(f"{host} did not accept the request ({status}: {said}). Try another model.")


def _unreachable(cause: Exception, access: Access) -> LastingError:
    host, proxies = access.host, getproxies()
    reason = "timed out" if isinstance(cause, httpx2.ConnectTimeout) else str(cause).rstrip(".")
    if "CERTIFICATE_VERIFY_FAILED" in reason:
        return LastingError(f"The certificate of {host} is not trusted. Set SSL_CERT_FILE to your company's CA bundle.")
    if proxies.keys() & {urlsplit(access.address).scheme, "all"} and not proxy_bypass(host):
        return LastingError(f"The proxy gives no connection to {host} ({reason}). {SET_PROXY}")
    advice = f"Check the network. Behind a proxy: {SET_PROXY}" if access.is_anthropic else SET_ADDRESS
    return LastingError(f"{host} cannot be reached ({reason}). {advice}")


def _retry_after(error: anthropic.APIStatusError) -> float | None:
    try:
        return float(error.response.headers.get("retry-after", ""))
    except ValueError:
        return None
