"""The parts of the man pages that --help already says."""

import re

BEGIN, END = '.\\" From here ./dev generate writes.\n', '.\\" Up to here.\n'
OPTION = re.compile(r"^  ((?:-\w, )?--[\w-]+)(?:=(\S+))? +(.+)$", re.MULTILINE)


def escape(text):
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...")
    return re.sub(r"[^\x00-\x7f]", lambda match: rf"\[u{ord(match[0]):04X}]", text)


def options(usage):
    lines = []
    for names, operand, meaning in OPTION.findall(usage):
        if "--help" not in names:
            lines += [".TP", rf"\fB{escape(names)}\fR" + (rf" \fI{escape(operand)}\fR" if operand else ""), escape(meaning)]
    return lines


def commands(tool):
    lines = []
    for name, summary in re.findall(r"^  (\w+) +(.+)$", tool("--help"), re.MULTILINE):
        usage = tool(name, "--help")
        operands = re.search(r"\[OPTION…\](.*)", usage)[1].rstrip()
        lines += [f'.SS "{name}{escape(operands)}"', escape(summary) + ".", *options(usage)]
    return lines


def fill(page, lines):
    return page[: page.index(BEGIN)] + BEGIN + "".join(line + "\n" for line in lines) + page[page.index(END) :]
