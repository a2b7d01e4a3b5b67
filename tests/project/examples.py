"""Running the examples that a Markdown page shows."""

import doctest
import re
import shlex
import shutil

from tests.support import ROOT, run, text

SAVED_FILE = r"Save this as `(.+?)`:\n\n```\w+\n(.*?)```"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.MULTILINE | re.DOTALL)


def distinct(pages, language):
    """The pages with such examples, without any whose examples are those of an earlier one."""
    by_examples = {}
    for page in pages:
        saved = re.findall(SAVED_FILE, text(page), re.DOTALL)
        if examples := blocks(page, language):
            by_examples.setdefault((*examples, *saved), page)
    return list(by_examples.values())


def assert_commands_print_what_is_shown(page, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    for name, content in re.findall(SAVED_FILE, text(page), re.DOTALL):
        (folder / name).write_text(content)
    for session in blocks(page, "console"):
        for command, shown in re.findall(
            r"^\$ approxts (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE
        ):
            finished = run(*shlex.split(command), cwd=folder)
            assert finished.returncode == 0, finished.stderr
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(shown, finished.stdout, flags), (
                finished.stdout
            )
