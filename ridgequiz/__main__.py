from ridgequiz.cli import run

run()
