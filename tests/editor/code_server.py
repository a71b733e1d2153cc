"""A code-server with a fresh profile and our extension installed."""

import json
import os
import re
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

PATIENCE_SECONDS = 120
QUIET_SETTINGS = {
    "files.autoSave": "off",  # As on the desktop.
    "workbench.startupEditor": "none",
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.quickOpen.closeOnFocusLost": False,  # A window that is still starting moves the focus.
    "chat.disableAIFeatures": True,
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
}


def wait_for(read: Callable[[], Result | None], what: str) -> Result:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := read()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return result


@dataclass(frozen=True)
class CodeServer:
    installation: Path  # A conda prefix.
    profile: Path

    @property
    def storage(self) -> Path:
        return self.profile / "data/User/globalStorage/tracewind.tracewind"

    def install(self, vsix: Path, settings: Mapping[str, object]) -> None:
        (self.profile / "data/User").mkdir(parents=True)
        (self.profile / "data/User/settings.json").write_text(json.dumps({**QUIET_SETTINGS, **settings}))
        (self.profile / "config.yaml").write_text("auth: none\n")
        subprocess.run(self._command("--install-extension", vsix), env=self._environment({}), check=True)

    @contextmanager
    def serving(self, variables: Mapping[str, str]) -> Iterator[str]:
        """Yield the workbench's address. On leaving, end every process that it started."""
        log = self.profile / "code-server.log"
        flags = ("--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-proxy")
        with log.open("w") as output:
            process = subprocess.Popen(
                self._command(*flags),
                env=self._environment(variables),
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        try:
            yield wait_for(lambda: re.search(r"listening on (http\S+)", log.read_text()), f"an address in {log}")[1]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def language_servers(self) -> list[int]:
        """The ids of the servers that run from this profile's private environment."""
        listing = subprocess.run(["ps", "-Aww", "-o", "pid=,args="], capture_output=True, text=True, check=True)
        ours = (line for line in listing.stdout.splitlines() if str(self.storage) in line and "tracewind serve" in line)
        return [int(line.split()[0]) for line in ours]

    def _command(self, *arguments: str | Path) -> list[str | Path]:
        # The code-server wrapper script would pick whichever Node is on the PATH.
        entry = (self.installation / "bin/node", self.installation / "share/code-server/out/node/entry.js")
        folders = ("--user-data-dir", self.profile / "data", "--extensions-dir", self.profile / "extensions")
        return [*entry, "--config", self.profile / "config.yaml", *folders, *arguments]

    def _environment(self, variables: Mapping[str, str]) -> dict[str, str]:
        # VSCODE_CLI keeps a login shell's variables out, and XDG_DATA_HOME keeps code-server's logs in the profile.
        isolation = {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1", "XDG_DATA_HOME": str(self.profile)}
        return {**os.environ, **isolation, **variables}
