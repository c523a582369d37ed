"""Talk to one running `solve-optimal` over a pipe: a board in, a JSON line out.

Usage: python3 examples/pipe.py [PATH-TO-SOLVE-OPTIMAL]
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypedDict

Rows = Sequence[Sequence[int]]


class Answer(TypedDict, total=False):
    """The fields used here. docs/solving.md lists them all."""

    status: str
    length: int
    moves: str
    message: str


@contextmanager
def solver(program: str = "solve-optimal") -> Iterator[Callable[[Rows], Answer]]:
    """Yields a function that solves one board. The tables are opened only once."""
    command = [program, "--format", "json", "-"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        questions, answers = process.stdin, process.stdout
        assert questions and answers

        def solve(rows: Rows) -> Answer:
            board = "/".join(" ".join(map(str, row)) for row in rows)
            print(board, file=questions, flush=True)
            line = answers.readline()
            if not line:
                raise RuntimeError(f"{program} ended with status {process.wait()}")
            answer: Answer = json.loads(line)
            return answer

        yield solve


def main() -> None:
    boards = [
        [[8, 6, 7], [2, 5, 4], [3, 0, 1]],
        [[1, 2, 3], [4, 0, 6], [7, 5, 8]],
        [[2, 1, 3], [4, 5, 6], [7, 8, 0]],
    ]
    with solver(*sys.argv[1:2]) as solve:
        for board in boards:
            answer = solve(board)
            if "moves" in answer:
                print(answer["status"], answer["length"], answer["moves"])
            else:
                print(answer["status"], answer["message"])


if __name__ == "__main__":
    main()
