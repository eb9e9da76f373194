"""Open the window: the same as the `visualiser` command."""

try:
    from visualiser.cli.main import main
except ModuleNotFoundError as missing:
    raise SystemExit(f"{missing.name} is not installed. README.md has the set-up line.") from None

if __name__ == "__main__":
    main()
