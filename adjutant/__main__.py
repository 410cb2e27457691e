from adjutant.cli.main import main

main()
