from approxts.cli import main

main()
