from talespin.cli import main

main()
