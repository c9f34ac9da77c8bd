from chase.cli.main import main

main()
