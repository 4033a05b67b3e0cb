#!/usr/bin/env python3
"""Plays one match at a public table of Wordhall, and needs only Python.

Usage: table_bot.py [HOST [PORT [NAME]]]

Its strategy is to look at its neighbours: for each blank, it scores the letters that English tends to put after the
letter on its left, or before the letter on its right. Change `choose_letter` to try a strategy of your own.
"""

import json
import socket
import sys
from collections.abc import Iterator
from typing import Any, TextIO

BY_FREQUENCY = "EARIOTNSLCUDPMHGBFYWKVXZJQ"
COMMON_PAIRS = (
    "ER IN ON AN TE AR RE LE AT EN RA OR TI AL ST ES RI CA LA CO RO CH LI NT NG IC TO EA EL MA ET TH IT SH OL "
    "LL CK OO EE OU OW QU AM PE TR UR NE SE HE DE"
).split()


def choose_letter(word: str, unused: str) -> str:
    """`word` is a board such as `_TT__`, and `unused` has the letters that have not been guessed."""
    padded = f" {word} "
    blanks = [(padded[at - 1], padded[at + 1]) for at, cell in enumerate(padded) if cell == "_"]

    def score(letter: str) -> float:
        pairs = sum((left + letter in COMMON_PAIRS) + (letter + right in COMMON_PAIRS) for left, right in blanks)
        return pairs - BY_FREQUENCY.index(letter) / 5

    return max(unused, key=score)


def replies(server: TextIO) -> Iterator[dict[str, Any]]:
    """Each reply or push is a line of JSON. The greeting, which comes before `style json` takes effect, is not."""
    for line in server:
        if line.startswith("{"):
            yield json.loads(line)


def play(host: str = "localhost", port: str = "4000", name: str = "Neighbours") -> None:
    with socket.create_connection((host, int(port))) as connection:
        connection.sendall(f"style json\nrace {name}\n".encode())
        for reply in replies(connection.makefile(encoding="utf-8")):
            board = None
            for block in reply["blocks"]:
                code = block.get("code")
                if block["type"] == "board":
                    board = block
                elif block["type"] == "outcome" and block["result"] == "won":
                    print(f"I have solved {block['word']}.", flush=True)
                elif code in ("room_joined", "member_finished", "round_ended", "match_ended"):
                    print(block["text"], flush=True)
                elif code in ("no_public", "bad_name", "kicked", "goodbye"):
                    sys.exit(block["text"])
                if code == "match_ended":
                    connection.sendall(b"react gg\nquit\n")
                    return
            # A board comes when a round starts and after each guess, so one guess for each board is enough.
            if board and reply["prompt"] == "hangman":
                # `unused` is null for a word in another alphabet.
                line = choose_letter(board["word"], board["unused"]) if board["unused"] else "/giveup"
                connection.sendall(f"{line}\n".encode())


if __name__ == "__main__":
    play(*sys.argv[1:])
