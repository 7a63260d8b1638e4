#!/usr/bin/env python3
"""Does what the code blocks of a Markdown page say. The words after a block's language choose how:

    sh                    runs it; the folder and the variables last into the next block
    sh until=TEXT         runs one command, and presses Ctrl-C once it has printed TEXT
    text                  expects the last command to have printed it
    diff edit=FILE        makes the change, whose old lines must be in FILE once
    LANGUAGE append=FILE  adds it to the end of FILE, which may be new
"""
import os
import pathlib
import re
import signal
import subprocess
import sys
import tempfile


def expect(is_so: bool, problem: str) -> None:
    if not is_so:
        sys.exit(problem)


def run(script: str) -> str:
    with tempfile.NamedTemporaryFile("r") as variables:
        done = subprocess.run(["bash", "-ec", script + 'env -0 >"$0"', variables.name],
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        expect(done.returncode == 0, done.stdout)
        os.environ.update(entry.partition("=")[::2] for entry in variables.read().split("\0") if entry)
    os.chdir(os.environ["PWD"])
    return done.stdout


def run_until(command: str, text: str) -> str:
    with subprocess.Popen(["bash", "-c", "exec " + command],
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        assert process.stdout
        printed = ""
        while text not in printed and (line := process.stdout.readline()):
            printed += line
        expect(text in printed, printed)
        process.send_signal(signal.SIGINT)
        printed += process.stdout.read()
    expect(process.returncode == 0, printed)
    return printed


def edit(path: pathlib.Path, change: str) -> None:
    lines = change.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    text = path.read_text()
    expect(text.count(old) == 1, f"{path} does not have these lines once:\n{old}")
    path.write_text(text.replace(old, new))


def main() -> None:
    printed = ""
    page = pathlib.Path(sys.argv[1]).read_text()
    for heading, block in re.findall(r"^```(.+?)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL):
        print(block, flush=True)
        match re.split("[ =]", heading, maxsplit=2):
            case ["sh"]:
                printed = run(block)
            case ["sh", "until", text]:
                printed = run_until(block, text)
            case ["text"]:
                expect(block in printed, "It printed:\n" + printed)
            case ["diff", "edit", name]:
                edit(pathlib.Path(name), block)
            case [_, "append", name]:
                with open(name, "a") as file:
                    file.write("\n" + block)
            case _:
                sys.exit(f"Nothing says what to do with a block of '{heading}'")


if __name__ == "__main__":
    main()
