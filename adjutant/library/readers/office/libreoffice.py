"""Having LibreOffice convert a file that may be hostile: in a time limit, with no macros, links or network."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from adjutant.library.readers.files import MEGABYTE, Unreadable
from adjutant.library.readers.limits import UNPACKED
from adjutant.library.readers.memory import MOST_MEGABYTES, says_out_of_memory
from adjutant.library.readers.office import confinement

MOST_SECONDS = 120
# Refused more memory, it crashes and says nothing. Python and a shell each report a signal in their own way.
_CRASHED = {status for each in (signal.SIGKILL, signal.SIGSEGV, signal.SIGABRT) for status in (-each, 128 + each)}
_SETTINGS = {
    "Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "MacroSecurityLevel": "3",
        "DisableActiveContent": "true",
        "BlockUntrustedRefererLinks": "true",
    },
    "Common/Save/Document": {"GenerateThumbnail": "false"},
    # Never, in the numbers of each.
    "Writer/Content/Update": {"Link": "2"},
    "Calc/Content/Update": {"Link": "1"},
    "Calc/Formula/Load": {"OOXMLRecalcMode": "1", "ODFRecalcMode": "1"},
}


def find() -> str | None:
    """The packages of LibreOffice's own site put it under /opt, and not on the path."""
    folders = [os.environ.get("PATH", os.defpath), *map(str, sorted(Path("/opt").glob("libreoffice*/program"))[-1:])]
    return shutil.which("soffice", path=os.pathsep.join(folders))


def convert(program: str, data: bytes, suffix: str, target: str) -> bytes | None:
    """The file in the `target` format, or None if LibreOffice cannot open it. `suffix` is the one that it should have.

    It works on a copy in a folder of its own, so it sees neither the file's name nor the files beside it.
    """
    with TemporaryDirectory(prefix="adjutant-convert-") as name:
        folder = Path(name)
        (source := folder / f"file{suffix}").write_bytes(data)
        (folder / "profile/user").mkdir(parents=True)
        (folder / "profile/user/registrymodifications.xcu").write_text(_profile(), encoding="utf-8")
        options = [f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--norestore"]
        _run([program, *options, "--convert-to", target, "--outdir", str(folder / "out"), str(source)], folder)
        # It exits with 0 also when it has converted nothing.
        return next((result.read_bytes() for result in folder.glob(f"out/file.{target}")), None)


def _profile() -> str:
    items = (
        f'<item oor:path="/org.openoffice.Office.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, settings in _SETTINGS.items()
        for name, value in settings.items()
    )
    return f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{"".join(items)}</oor:items>'


def _run(command: list[str], folder: Path) -> None:
    limits = [str(MOST_SECONDS + 1), str(2 * UNPACKED.most * MEGABYTE), str(MOST_MEGABYTES * MEGABYTE)]
    # None of the server's secrets or proxies. The locale decides how a date or an amount with no format is shown.
    environment = {"PATH": os.defpath, "HOME": str(folder), "TMPDIR": str(folder), "LANG": "zh_TW.UTF-8"}
    environment["MAX_CONCURRENCY"] = "2"  # the stack of each thread counts towards its memory
    with (folder / "errors").open("w+", errors="replace") as errors:
        process = subprocess.Popen(
            [sys.executable, "-I", confinement.__file__, *limits, *command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,
        )
        try:
            status = process.wait(MOST_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise Unreadable(
                "too_large",
                f"LibreOffice did not convert it in {MOST_SECONDS} seconds, the limit. "
                "Split it, or save it as .docx, .xlsx or .pptx.",
                chinese=f"LibreOffice 無法在 {MOST_SECONDS} 秒內轉換這個檔案。"
                "請分成幾個檔案，或另存為 .docx、.xlsx 或 .pptx。",
            ) from error
        finally:
            # soffice is a script whose grandchild does the work.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        errors.seek(0)
        said = " ".join((told := errors.read()).strip().splitlines()[-1:])[:160]
        if says_out_of_memory(told) or status in _CRASHED:
            raise Unreadable(
                "memory",
                f"LibreOffice stopped on it (status {status}), most likely because there was not enough memory: it may "
                f"take {MOST_MEGABYTES} MB. Split it, or save it as .docx, .xlsx or .pptx.",
                chinese=f"LibreOffice 轉換時中止了，很可能是記憶體不足（上限 {MOST_MEGABYTES} MB）。"
                "請分成幾個檔案，或另存為 .docx、.xlsx 或 .pptx。",
            )
        # Whether it counts a file that it cannot open as a failure depends on its version.
        if status and "could not be loaded" not in said:
            raise Unreadable(
                "unsupported",
                f"LibreOffice failed on it (status {status}: {said}). Save it as .docx, .xlsx or .pptx.",
                chinese="LibreOffice 轉換這個檔案時失敗了。請開啟後另存為 .docx、.xlsx 或 .pptx。",
            )
