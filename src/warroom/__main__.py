"""`python -m warroom` is the `warroom` command."""

from warroom.cli import main

if __name__ == "__main__":
    main()
