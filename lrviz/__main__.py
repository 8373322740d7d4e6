from lrviz.cli import run

run()
