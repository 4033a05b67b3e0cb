#!/usr/bin/env python3
"""Prints the notices of all that is linked into the binary, from Cargo.lock and the crates' own files.

After any change to Cargo.lock:  licences/generate.py > licences/linked.txt
"""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = [
    f"{processor}-{system}"
    for processor in ["x86_64", "aarch64"]
    for system in ["unknown-linux-gnu", "unknown-linux-musl", "apple-darwin", "pc-windows-msvc"]
] + ["x86_64-pc-windows-gnu"]

# Of a crate's alternatives, the first of these is taken. A crate that needs any other stops the script.
ACCEPTED = ["MIT", "Apache-2.0", "ISC", "BSD-3-Clause", "Zlib", "Unicode-3.0"]

NOTICE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.I)

# What the name of a file for each alternative holds.
FILE_OF = {
    "Apache-2.0": "APACHE", "BSD-2-Clause": "BSD", "BSD-3-Clause": "BSD", "BSL-1.0": "BOOST", "CC0-1.0": "CC0",
    "ISC": "ISC", "MIT-0": "MIT0", "Unlicense": "UNLICENSE|COPYING", "Zlib": "ZLIB",
}

# It covers only that crate's examples and tests.
NOT_LINKED = {("crossbeam-channel", "LICENSE-THIRD-PARTY")}

# Each of these is printed once, at the end.
APACHE = re.compile(r" *Apache License\s+Version 2\.0, January 2004.*?END OF TERMS AND CONDITIONS", re.S)
MIT_TERMS = "Permission" + (ROOT / "LICENSE").read_text(encoding="utf-8").split("Permission", 1)[1].rstrip()
MIT = re.compile(r"\s+".join(map(re.escape, MIT_TERMS.split())) + "?")

# Advice to authors, with its blanks unfilled.
APACHE_APPENDIX = re.compile(r"APPENDIX: How to apply.*?[\[{]yyyy.*?limitations under the License\.", re.S)
MIT_TITLE = re.compile(r"\A\W*(The )?MIT License( \(MIT\))?\s*\n")

INTRODUCTION = """\
Notices for the code that is linked into Wordhall

These are for Linux, macOS and Windows together. Where there is a choice of
licences, the one that is taken is named. [MIT terms] and [Apache terms] stand
for the texts at the end."""

# The lock file does not list it. After a new toolchain, compare this with its COPYRIGHT-library.html.
STANDARD_LIBRARY = """\
Copyright The Rust Project Developers (https://thanks.rust-lang.org)
Copyright 2014 Alex Crichton (backtrace)
Copyright 2019 The Crossbeam Project Developers (channels)

With it come addr2line, adler2, cfg-if, compiler_builtins, gimli, hashbrown,
libc, memchr, miniz_oxide, object and rustc-demangle, each its own authors'.
memchr's notice is below. The Unicode tables are Copyright 1991-2024 Unicode,
Inc., under the Unicode License v3, which is below too.

[Apache terms]

The mathematical functions in compiler_builtins derive from musl, and the
static Linux binary has musl as its C library. It is Copyright 2005-2020 Rich
Felker and others:

[MIT terms]"""

SQLITE = "Its authors disclaim copyright, and have put it in the public domain."


def cargo(*arguments):
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def linked_crates():
    """Leaves out macros, build scripts and tests, which put no crate in the binary."""
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    crates = [crate for crate in packages if crate["source"] and (crate["name"], "v" + crate["version"]) in linked]
    return sorted(crates, key=lambda crate: (crate["name"], crate["version"]))


def choose(crate):
    """The licences that are taken, and the alternatives that are not."""
    taken, passed_over = [], []
    for term in crate["license"].split(" AND "):
        choices = [choice.strip() for choice in re.split(r" OR |/", term.strip("()"))]
        accepted = [licence for licence in ACCEPTED if licence in choices]
        if not accepted:
            sys.exit(f"{crate['name']} needs {term}: read that licence before adding it to ACCEPTED")
        taken.append(accepted[0])
        passed_over += [choice for choice in choices if choice != accepted[0]]
    return taken, passed_over


def notices(crate):
    """The texts of a crate's notices, with those of any code that it has taken in."""
    folder = Path(crate["manifest_path"]).parent
    taken, passed_over = choose(crate)
    unwanted = [FILE_OF[licence] for licence in passed_over if licence in FILE_OF]
    texts = []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        is_notice = path.is_file() and path.suffix != ".rs" and any(map(NOTICE_FILE.match, name.split("/")))
        is_unwanted = any(re.search(pattern, path.name, re.I) for pattern in unwanted)
        if is_notice and not is_unwanted and (crate["name"], name) not in NOT_LINKED:
            texts.append(path.read_text(encoding="utf-8"))
    return texts or [notice_without_file(crate, folder, taken)]


def notice_without_file(crate, folder, taken):
    comment = re.match(r"/\*(.*?Copyright.*?)\*/", (folder / "src/lib.rs").read_text(encoding="utf-8"), re.S)
    if comment:
        return re.sub(r"(?m)^ \* ?", "", comment[1])
    if taken != ["MIT"]:
        sys.exit(f"{crate['name']} has no licence file")
    return f"By {', '.join(crate['authors']) or 'the authors of ' + crate['repository']}\n\n{MIT_TERMS}"


def shorten(text):
    text = APACHE_APPENDIX.sub("", APACHE.sub("[Apache terms]", text))
    text = MIT_TITLE.sub("", MIT.sub("[MIT terms]", text))
    text = "\n".join(line.rstrip() for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def section(title, text):
    title = textwrap.fill(title, 79, break_on_hyphens=False).replace("~", " ")
    return f"{'=' * 72}\n{title}\n\n{text}"


def main():
    # Crates whose notices differ only in white space share a section.
    groups, apache_terms = {}, None
    for crate in linked_crates():
        texts = notices(crate)
        for text in texts:
            if not apache_terms and (found := APACHE.search(text)):
                apache_terms = found[0]
        text = "\n\n".join(dict.fromkeys(map(shorten, texts)))
        licence = " AND ".join(choose(crate)[0])
        _, names = groups.setdefault((licence, *text.split()), (text, []))
        names.append(f"{crate['name']}~{crate['version']}")

    sections = [INTRODUCTION, section("The Rust standard library", STANDARD_LIBRARY), section("SQLite", SQLITE)]
    sections += [section(f"{', '.join(names)} ({key[0]})", text) for key, (text, names) in groups.items()]
    sections += [section("[MIT terms]", MIT_TERMS), section("[Apache terms]", apache_terms)]
    sys.stdout.buffer.write(("\n\n".join(sections) + "\n").encode())


if __name__ == "__main__":
    main()
