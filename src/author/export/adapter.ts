import { CRASH_REPORT, EXACT_VERDICT } from '../../check/protocols.ts';

/** Python is the one interpreter that the format promises. It reads replies as `PROTOCOLS.testlib` does. */
export const ADAPTER: string = String.raw`"""Speaks the Kattis protocol for a testlib checker or interactor, or a checker function.

The run script puts their commands in INTERACTOR, CHECKER and FUNCTION. With none, it compares line by line.
"""
import json
import os
import re
import shutil
import subprocess
import sys

input_path, answer_path, feedback, *given = sys.argv[1:]
output_path = os.path.join(feedback, "output")
is_scored = "--scored" in given
worth = next((float(word[8:]) for word in given if word.startswith("--worth=")), 0)
passed_on = [word for word in given if word != "--scored" and not word.startswith("--worth=")]


def main():
    verdict, message, share = judge()
    if os.path.exists(output_path):
        os.remove(output_path)
    write("judgemessage.txt", message)
    if verdict == "JE":
        print(message, file=sys.stderr)
        return 1
    if verdict == "PE" or share is not None:
        write("${EXACT_VERDICT}", verdict if share is None else f"{verdict} {share:.15f}")
    if is_scored and share is not None and (share > 0 or verdict == "AC"):
        write("score_multiplier.txt", f"{share:.15f}")
        return 42
    return 42 if verdict == "AC" else 43


def judge():
    if "here" not in os.environ:
        return "JE", "adapter.py must be started by its run script", None
    outcome = None
    if "INTERACTOR" in os.environ:
        open(output_path, "wb").close()
        reply = call("INTERACTOR", stderr=subprocess.PIPE)
        if reply.returncode == -13 or reply.returncode and re.search("EOFError|BrokenPipeError|NoSuchElementException", reply.stderr):
            return "WA", "the program ended before the interactor was done", None
        outcome = read_testlib(reply.returncode, reply.stderr.strip())
        if outcome[0] != "AC":
            return outcome
    else:
        with open(output_path, "wb") as output:
            shutil.copyfileobj(sys.stdin.buffer, output)
    if "CHECKER" in os.environ:
        reply = call("CHECKER", stdin=subprocess.DEVNULL, capture_output=True)
        return read_testlib(reply.returncode, reply.stderr.strip())
    if "FUNCTION" in os.environ:
        reply = call("FUNCTION", stdin=subprocess.DEVNULL, capture_output=True)
        return ("JE", reply.stderr, None) if reply.returncode else json.loads(reply.stdout.split("\n")[-1])
    return outcome or compare_lines()


def call(role, **streams):
    command = ["/bin/sh", "-c", f'exec {os.environ[role]} "$@"', role, *passed_on, input_path, output_path, answer_path]
    return subprocess.run(command, encoding="utf-8", errors="replace", **streams)


def read_testlib(code, said):
    percent = re.match(r"partially correct \((\d+)\)", said)
    points = re.search(r"^points (\d\S*)", said, re.M)
    if percent or (code == 7 and points):
        number = float((percent or points).group(1))
        share = number / (100 if percent else worth or (100 if number > 1 else 1))
        return "AC" if share >= 1 else "WA", said, min(1, share)
    has_crashed = re.search(r"${CRASH_REPORT.source}" if code else "^Exception in thread ", said, re.M)
    verdicts = {0: "AC", 1: "WA", 2: "PE", 4: "PE", 8: "PE"}
    return "JE" if has_crashed else verdicts.get(code, "JE"), said, None


def compare_lines():
    with open(answer_path, "rb") as answer, open(output_path, "rb") as output:
        texts = answer.read(), output.read()
    expected, actual = ([line.rstrip() for line in text.rstrip().split(b"\n")] for text in texts)
    if expected == actual:
        return "AC", "", None
    if texts[0].split() == texts[1].split():
        return "PE", "the spacing or the line breaks differ", None
    return "WA", "the output differs from the answer", None


def write(name, text):
    with open(os.path.join(feedback, name), "w", encoding="utf-8") as file:
        file.write(text + "\n")


sys.exit(main())
`;

/** A program that exits with 0 if its input has the format. */
export function formatEntry(path: string): string {
  return `
const flaw = require(${JSON.stringify(path)}).default.validate(require('node:fs').readFileSync(0, 'utf8'));
if (flaw) console.error((flaw.line ? 'line ' + flaw.line + ': ' : '') + flaw.message);
process.exitCode = flaw ? 1 : 0;`;
}
