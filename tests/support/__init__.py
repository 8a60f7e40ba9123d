"""What several test files share."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
TEST_CARDS = ROOT / "tests" / "conformance" / "cards.tale"
