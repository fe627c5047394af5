"""Whole programs as students write them, each as a few edits to a right one, and what they earn."""

from typing import NamedTuple

from tests.labs.solutions import solution

MM = """\
import random

def welcome():
    print("Welcome to Python Mastermind!")
    return input("Would you like to play a game? [y/n] ")[:1]

def genPat():
    return random.choices(range(1, 7), k=4)

def getPat():
    while True:
        words = input("Pegs: ").split()
        if len(words) == 4 and set(words) <= set("123456"):
            return [int(word) for word in words]

def scorePat(guess, code):
    b = sum(g == c for g, c in zip(guess, code))
    w = sum(min(guess.count(n), code.count(n)) for n in set(code)) - b
    print("Your score is: " + "b" * b + "w" * w)
    return b == 4

def main():
    if welcome() != "y":
        return
    code = genPat()
    for turn in range(10):
        if scorePat(getPat(), code):
            print("You won! My pattern was:", code)
            return
    print("You lost. It was inevitable, really...")

if __name__ == "__main__":
    main()
"""


class Program(NamedTuple):
    game: str
    files: dict
    score: float | None  #: None if it is not marked
    says: tuple = ()  #: words that its feedback must have. With none, it must have no feedback.


def program(game, source, score, *edits, says=(), encoding="utf-8", **helpers):
    for old, new in edits:
        assert old in source, old
        source = source.replace(old, new, 1)
    name = {"mastermind": "mm.py", "sliding": "palace.py", "pyturis": "board.py"}[game]
    files = {name: source.encode(encoding)} | {f"{n}.py": text for n, text in helpers.items()}
    return Program(game, files, score, (says,) if isinstance(says, str) else says)


def mm(*arguments, **options):
    return program("mastermind", MM, *arguments, **options)


def palace(*arguments, **options):
    return program("sliding", solution("sliding")["palace.py"], *arguments, **options)


def top(code):
    return "import random\n", f"{code}\nimport random\n"


def inside(function, code):
    """Put lines at the start of one of MM's functions."""
    head = next(line for line in MM.splitlines() if line.startswith(f"def {function}("))
    return head, head + "".join(f"\n    {line}" for line in code.splitlines())


def says_score(code):
    return 'print("Your score is: " + "b" * b + "w" * w)', code


def draws(code):
    return "random.choices(range(1, 7), k=4)", code


TWICE = ("set(code)) - b", "set(code))")
LETTERS = "'b' * b + 'w' * w"
TICKER = """
import threading, time
seconds = 0
def tick():
    global seconds
    while True:
        time.sleep(1)
        seconds += 1
        print("tick")
threading.Thread(target=tick, daemon=True).start()"""
TURNS = (inside("scorePat", "global turns\nturns += 1"), inside("main", "global turns\nturns = 0"))
COLORS = (top("from colorama import Fore, init\ninit(autoreset=True)"),)
RED = says_score(f"print(''.join([Fore.RED, 'Your score is: ']) + Fore.GREEN + {LETTERS})")
PLAY = "def play_palace(palace):\n"
SLIDE = "    places = {palace[place][0]"

MISSING_MODULES = {
    "unused": mm(4, top("import winsound, msvcrt, tkinter as tk\nfrom numpy.random import rand")),
    "a beep": mm(4, top("import winsound"), inside("scorePat", "winsound.Beep(440, 50)")),
    "a beep, and a slip": mm(
        3, top("import winsound"), inside("scorePat", "winsound.Beep(440, 50)"), TWICE, says="twice"
    ),
    "colours": mm(4, *COLORS, RED),
    "colours, and a slip": mm(3, *COLORS, RED, TWICE, says="twice"),
    "all of its names": mm(4, top("from colorama import *\ninit()"), RED),
    "coloured text": mm(
        4,
        top("from termcolor import colored"),
        says_score(f"print(colored('Your score is: ' + {LETTERS}, 'red'))"),
    ),
    "coloured text, and a slip": mm(
        3,
        top("from termcolor import colored"),
        says_score("print('Your score is:', colored('b' * b, 'red') + colored('w' * w, 'blue'))"),
        TWICE,
        says="twice",
    ),
    "a colour that is tested": mm(
        4, *COLORS, inside("scorePat", "tint = Fore.RED\nif tint and tint != Fore.BLUE:\n    pass")
    ),
    "an import for one system": mm(
        4,
        top("import os\nif os.name == 'java':\n    import winsound"),
        inside("scorePat", "winsound.Beep(440, 50)"),
    ),
    "an import that is tried": mm(
        4,
        top(
            "try:\n    import winsound\n    from fancy import print\nexcept ImportError:\n    pass"
        ),
        inside("scorePat", "winsound.Beep(440, 50)"),
    ),
    "a table of systems": mm(
        4,
        top("import platform, sys\n{'win32': 1, 'darwin': 2, 'linux': 3}[sys.platform]"),
        inside("welcome", "assert platform.system() in ('Windows', 'Darwin', 'Linux')"),
    ),
    "its input": mm(
        None,
        top("from fancy import ask"),
        ('input("Would you like to play a game? [y/n] ")', "str(ask('Play?'))"),
        says="needs fancy",
    ),
    "a score that it writes": mm(
        None, top("from pegs import write"), says_score("print(write(b, w))"), says="needs pegs"
    ),
    "pip without its sign": mm(4, top("pip install colorama")),
    "a cleared screen": mm(
        4, inside("welcome", "import subprocess\nsubprocess.run('cls', shell=True)")
    ),
    "the screen's width": mm(4, top("import os\nLINE = '-' * os.get_terminal_size().columns")),
    "its own fallback": mm(
        4,
        top("try:\n    import nympy\nexcept ImportError:\n    nympy = None"),
        draws("nympy.draw(4) if nympy else [random.randint(1, 6) for _ in range(4)]"),
    ),
    "a base class": mm(
        4, top("import tkinter\nclass App(tkinter.Tk):\n    pass\nApp().title('x')")
    ),
    "Colab": mm(
        4,
        top("!pip install rich\nfrom google.colab import files\nfor f in files.upload(): pass"),
    ),
    "Jupyter": mm(4, top("get_ipython().system('ls')\ndisplay('hello')")),
    "a result that is returned": mm(
        None, top("import dice"), draws("dice.roll(4, 6).tolist()"), says="needs dice"
    ),
    "a result that is counted": mm(
        None, top("from dice import d6"), draws("[int(d6()) for _ in range(4)]"), says="needs dice"
    ),
    "a list that it changes": mm(
        None,
        top("import dice"),
        inside("genPat", "pegs = [1] * 4\ndice.fill(pegs)"),
        draws("pegs"),
        says="needs dice",
    ),
    "its print": mm(4, top("from fancy import print")),
    "its print, and a slip": mm(None, top("from fancy import print"), TWICE, says="needs fancy"),
    "a sound, and a slip": mm(
        3,
        top("import winsound"),
        inside("genPat", "winsound.PlaySound('a.wav', winsound.SND_ASYNC)"),
        draws("random.sample(range(1, 7), 4)"),
        says="may appear twice",
    ),
    "a misspelt module's result": mm(
        3, top("import randon"), draws("[randon.randint(1, 6)] * 4"), says="there is random"
    ),
    "a folder of its own computer": mm(
        4, top("import os\nos.chdir('C:/Users/Ann/lab')"), *TURNS, says="C:/Users/Ann/lab"
    ),
    "a log on its own computer": mm(
        None, inside("scorePat", "open('C:/Ann/log.txt', 'a')"), says="the file C:/Ann/log.txt"
    ),
    "a file that was left out": mm(
        None,
        top("rules = open('rules.txt').read()\nlines = rules.splitlines()"),
        inside("welcome", "print(lines)"),
        says="the file rules.txt",
    ),
    "the user's name": mm(4, inside("welcome", "import os\nprint(os.environ['USERNAME'])")),
    "a setting": mm(None, inside("welcome", "import os\nos.environ['APPDATA']"), says="APPDATA"),
    "IDLE's colours": mm(
        None,
        top("import sys\ntry:\n    ink = sys.stdout.shell\nexcept:\n    raise RuntimeError"),
        inside("welcome", "ink.write('Hello', 'KEYWORD')"),
        says="sys.stdout.shell",
    ),
    "a helper that was left out": mm(
        None, top("from pegs import draw"), draws("draw()"), says="pegs"
    ),
    "a helper named like a library": mm(
        4,
        top("from code import draw"),
        draws("draw()"),
        code="import random\ndef draw():\n    return random.choices(range(1, 7), k=4)",
    ),
    "a misspelt module": mm(
        3, top("import Random"), draws("[int(Random.random())]"), says="there is random"
    ),
    "a function of one system": mm(4, top("import os\nos.startfile('a.txt')")),
    "a function of one system, in a question": mm(
        None, inside("welcome", "import os\nos.startfile('a.txt')"), says="startfile"
    ),
    "a ticking thread": mm(4, top(TICKER)),
    "a ticking thread, and a slip": mm(3, top(TICKER), TWICE, says="twice"),
    "a board without its models": program(
        "pyturis",
        solution("pyturis")["board.py"] + "T = Pytromino([], Color.RED.value, Pytromino.Types.T)\n",
        5,
        ("class Board", "from models import *\nclass Board"),
        says="models.py is missing",
    ),
}

STATE = {
    "a name at the top": mm(4, top("name = input('Name? ')"), ('"Pegs: "', "name + '? '")),
    "a number at the top": mm(
        4, top("turns = int(input('How many turns? '))"), ("(10)", "(turns)")
    ),
    "a choice at the top": mm(4, top("while input('1 or 2? ') not in ('1', '2'):\n    pass")),
    "a word at the top": mm(
        4, top("while input('Easy or hard? ').lower() not in ('easy', 'hard'):\n    pass")
    ),
    "two names at the top": mm(4, top("first, last = input('Full name? ').split()")),
    "a number, converted later": mm(4, top("text = input('Turns to play? ')\nturns = int(text)")),
    "a menu at the top": mm(
        4, top("print('1 Go, 4 Quit')\nif input('Choice? ') != '1':\n    exit()")
    ),
    "a menu before the game": mm(
        4,
        *TURNS,
        inside("main", "print('1 Go, 4 Quit')\nif input('Choice? ') != '1':\n    return"),
    ),
    "a password at the top": mm(4, top("while input('Password? ') != 'sesame':\n    pass")),
    "a password that a question needs": mm(
        None,
        top("while input('Password? ') != 'sesame':\n    pass\nelse:\n    pegs = 4"),
        ("k=4", "k=pegs"),
        says="an answer to 'Password?'",
    ),
    "a generator of its own": mm(
        4,
        inside("main", "global dice\ndice = random.Random()"),
        ("random.choices", "dice.choices"),
    ),
    "two names for one list": mm(
        4,
        inside("main", "global rows, played\nrows = played = []"),
        inside("scorePat", "rows.append(guess)\nguess = played[-1]"),
    ),
    "a count in a class": mm(
        4,
        top("class Game:\n    pass"),
        inside("main", "Game.left = 10"),
        inside("scorePat", "Game.left -= 1\nif Game.left < 0:\n    exit()"),
    ),
    "a guess that is confirmed": mm(
        4,
        (
            "            return [int(word)",
            "            if input('Are you sure? (y/n) ') != 'y':\n                continue\n"
            "            return [int(word)",
        ),
    ),
    "a menu in welcome": mm(
        4,
        inside("welcome", "while input('1) Rules 2) Go on: ') != '2':\n    pass"),
        inside("welcome", "print(int(input('How old are you? ')))"),
    ),
    "a name, and another game": palace(
        4,
        ("    board = copy", "    print('Hello', input('What is your name? '))\n    board = copy"),
        (
            'print("All Right! You Win!!")',
            'print("All Right! You Win!!")\n    if input("Again, yes or no?") != "no": main()',
        ),
    ),
    "a pause and an exit at the foot": mm(4, ("    main()\n", "    main()\ninput()\nexit()\n")),
    "set in main": mm(4, *TURNS),
    "set in main, and a slip": mm(3, *TURNS, TWICE, says="twice"),
    "set in main, after an unfinished question": mm(
        3,
        TURNS[0],
        ("    code = genPat()", "    global turns\n    code, turns = genPat(), 0"),
        inside("welcome", "raise NotImplementedError"),
        says="Q1 welcome is unfinished",
    ),
    "set in welcome": mm(
        4, inside("welcome", "global name\nname = input('Name? ')"), ('"Pegs: "', "name + '? '")
    ),
    "set under the guard": mm(
        4,
        inside("scorePat", "history.append(guess)"),
        ("    main()", "    history = []\n    main()"),
    ),
    "filled in by main": mm(
        4,
        top("game = {}"),
        inside("scorePat", "game['left'] -= 1"),
        inside("main", "game['left'] = 10"),
    ),
    "a game that ends itself": mm(
        4, top("left = 10"), inside("scorePat", "global left\nleft -= 1\nif left < 0:\n    exit()")
    ),
    "a count that is never cleared": mm(
        3,
        top("b = 0"),
        inside("scorePat", "global b"),
        ("    b = sum", "    b += sum"),
        says="wrong score",
    ),
    "never set": mm(3, TURNS[0], says="NameError"),
    "moves counted by the game": palace(
        4,
        (SLIDE, f"    global moves\n    moves += 1\n{SLIDE}"),
        ("    play_palace(deal())", "    global moves\n    moves = 0\n    play_palace(deal())"),
    ),
    "seeded by the clock": mm(
        4, top("import time"), inside("genPat", "random.seed(int(time.time()))")
    ),
    "seeded by the date": mm(
        4, top("import datetime, random\nrandom.seed(int(datetime.datetime.now().timestamp()))")
    ),
    "a loop that watches the clock": mm(
        4,
        top("import time"),
        inside("welcome", "end = time.time() + 30\nwhile time.time() < end:\n    pass"),
    ),
    "a file of scores": mm(4, inside("welcome", "open('scores.txt', 'a').write('played')")),
}

STREAMS = {
    "rewrapped": mm(
        4, top("import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')")
    ),
    "detached": mm(
        4, top("import codecs, sys\nsys.stdout = codecs.getwriter('utf-8')(sys.stdout.detach())")
    ),
    "opened again": mm(
        4, top("import os, sys\nsys.stdout = os.fdopen(sys.stdout.fileno(), 'w', 1)")
    ),
    "its input too": mm(
        4,
        top(
            "import io, sys\nsys.stdin.reconfigure(errors='ignore')\n"
            "sys.stdin = io.TextIOWrapper(sys.stdin.buffer)"
        ),
    ),
    "debugging prints": mm(4, inside("scorePat", "print('comparing', guess, code, '.' * 9000)")),
    "debugging prints, and a slip": mm(
        3,
        inside("scorePat", "print('.' * 2000)"),
        ("set(code))", "set(code) - {6})"),
        says="wrong score",
    ),
    "logged": mm(
        4,
        top("import logging, sys\nlogging.basicConfig(stream=sys.stdout, format='%(message)s')"),
        says_score(f"logging.warning('Your score is: ' + {LETTERS})"),
    ),
    "a declared encoding": mm(
        4, top("# coding: shift_jis"), ('"Pegs: "', '"予想"'), encoding="shift_jis"
    ),
}

WORDING = {
    "another label": mm(3.75, says_score(f"print('Result ->', {LETTERS})"), says="Your score is"),
    "no label": mm(3.75, says_score(f"print({LETTERS})"), says="lab asks for"),
    "a list": mm(
        3.75, says_score(f"print('Your score is:', list({LETTERS}))"), says="lab asks for"
    ),
    "counts": mm(3.75, says_score("print(b, 'black and', w, 'white')"), says="lab asks for"),
    "counts on two lines": mm(
        3.75, says_score("print(f'Your score is:\\nBlack: {b}\\nWhite: {w}')"), says="lab asks for"
    ),
    "whites counted first": mm(
        3.75, says_score("print(f'Your score is: {w} w, {b} b')"), says="lab asks for"
    ),
    "counts in its own terms": mm(
        3.75, says_score("print(w, 'misplaced,', b, 'exact')"), says="lab asks for"
    ),
    "counts with each other's names": mm(
        3, says_score("print(f'Score: {b} w {w} b')"), says="wrong score"
    ),
    "another label, with the right score only in a debugging print": mm(
        3, says_score("print('debug', b, w)\n    print('Score:', 'w' * w + 'b' * b)"), says="first"
    ),
    "another label, and a slip": mm(
        3,
        says_score(f"print('Result:', {LETTERS})"),
        TWICE,
        says=("twice", "Also:     it should print the words 'Your score is:'"),
    ),
    "another label, and whites first": mm(
        3, says_score("print('Got', 'w' * w + 'b' * b)"), says="first"
    ),
    "the right score only in a debugging print": mm(
        3, says_score("print(b, w)\n    print('Your score is: ' + 'w' * w + 'b' * b)"), says="first"
    ),
    "no score": mm(3, says_score("print('Hmm')"), says="wrong score"),
    "another greeting": mm(3.75, ("Welcome to Python Mastermind!", "Hello!"), says="lab asks for"),
    "another greeting, and a slip": mm(
        3, ("Welcome to Python Mastermind!", "Hello!"), ("[:1]", " == 'y'"), says=("types", "Also:")
    ),
    "another ending": palace(
        3.75, ('print("All Right! You Win!!', 'print("Solved!'), says="lab asks for"
    ),
    "a complaint for an ending": palace(
        3,
        ('All Right! You Win!!")', 'Type the letter of a tile that touches the gap.")'),
        says="lacks its message",
    ),
    "no ending": palace(3, ('print("All Right! You Win!!', 'print("'), says="lacks its message"),
}

FAULTS = {
    "a seed": mm(3, top("import random\nrandom.seed(7)"), says="random.seed"),
    "a seeded generator": mm(
        3,
        top("import random\ndice = random.Random(7)"),
        ("random.choices", "dice.choices"),
        says="seed",
    ),
    "a seed in main": mm(4, inside("main", "random.seed(7)"), says="same code every time"),
    "lost, after a win": mm(
        4, ("code)\n            return", "code)\n            break"), says="You lost"
    ),
    "lost, after a win at the last": mm(
        4, ("getPat(), code):", "getPat(), code) and turn < 9:"), says="with the last guess"
    ),
    "sorry, after a win": mm(
        4,
        ("code)\n            return", "code)\n            break"),
        ("You lost", "Sorry you lost"),
        says="You lost",
    ),
    "a tally after a win": mm(4, ("You won!", "You won! Games you lost: 0.")),
    "won, after a loss": mm(4, ("You lost.", "You won!"), says="after a wrong guess"),
    "its own endings": mm(4, ("You won!", "Bravo!"), ("You lost.", "Too bad.")),
    "no return": mm(3, ("return input(", "input("), ("[:1]", ""), says=("ignores", "return")),
    "no quotes": mm(4, ('"__main__"', "__main__"), says="needs quotes"),
    "an index": mm(3, inside("scorePat", "print(guess[4])"), says="Indexes start at 0"),
    "text plus a number": mm(3, inside("scorePat", "print('Peg ' + guess[0])"), says="str(number)"),
    "a number plus text": mm(3, inside("scorePat", "print(guess[0] + '!')"), says="str(number)"),
    "a tuple": mm(
        3, inside("genPat", "pegs = (0, 0)\npegs[0] = 1"), says="tuple cannot be changed"
    ),
    "the result of append": mm(
        3, inside("genPat", "pegs = []\npegs = pegs.append(1)\nreturn pegs"), says="gives None"
    ),
    "a method that is not called": mm(3, ("[:1]", ".lower"), says="lower()"),
    "half a comparison": mm(
        3,
        ("return input(", "return 'y' if input("),
        ("[:1]", " == 'y' or 'Y' else 'n'"),
        says="'Y' by itself is always true",
    ),
    "a map": mm(3, draws("map(int, '1234')"), says="list(map("),
    "code below the raise": mm(3, inside("genPat", "raise NotImplementedError"), says="Delete the"),
    "true": mm(3, ("return b == 4", "return true"), says="capital letter"),
    "round brackets": mm(3, inside("scorePat", "guess(0)"), says="taken with [ ]"),
    "a loop over a number": mm(3, inside("genPat", "for n in 4: pass"), says="range(number)"),
    "a parameter too many": mm(3, ("def genPat()", "def genPat(size)"), says="def lines"),
    "a crash after a no": mm(
        4, ("        return\n    code", "        n\n    code"), says="given 'n'"
    ),
    "a return in the loop": mm(
        3,
        inside("genPat", "pegs = []\nfor _ in range(4):\n    pegs.append(1)\n    return pegs"),
        says="returns in its first turn",
    ),
}

PROGRAMS = MISSING_MODULES | STATE | STREAMS | WORDING | FAULTS
