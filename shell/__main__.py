from blockwright.shell.cli import main

main()
