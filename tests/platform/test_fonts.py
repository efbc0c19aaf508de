import pygame
import pytest

from game.ui.kit import fonts
from game.ui.kit.glyphs import FILES, runs


@pytest.fixture(autouse=True)
def _fonts_are_ready():
    pygame.font.init()
    yield
    fonts.forget()


def pixels(text, face):
    return pygame.image.tobytes(fonts.render(text, face, 30, (255, 255, 255)), "RGBA")


def system_has(character):
    """Asks the installed fonts one by one, as the game should."""
    pygame.freetype.init()
    paths = filter(None, map(pygame.font.match_font, pygame.font.get_fonts()))
    faces = (pygame.freetype.Font(path, 16) for path in paths)
    return any(face.scalable and face.get_metrics(character) != [None] for face in faces)


@pytest.mark.parametrize("face", FILES)
@pytest.mark.parametrize("letters", ["Иван", "Νίκος", "李小龍", "김민준", "محمد", "אבג", "कखग"])
def test_letters_are_not_all_the_same_box(face, letters):
    if letters not in ("Иван", "Νίκος") and not system_has(letters[0]):
        pytest.skip("no installed font has this script")
    assert len({pixels(f"{letter} wins!", face) for letter in letters}) == len(set(letters))


def test_a_right_to_left_name_stays_in_one_piece_beside_our_own_type():
    if not system_has("ש"):
        pytest.skip("no installed font has Hebrew")
    (name, theirs), (rest, ours) = runs("שרה כהן wins!", "heading")
    assert (name, theirs.script, theirs.right_to_left) == ("שרה כהן", "Hebr", True)
    assert (rest, ours.path) == (" wins!", FILES["heading"])


@pytest.mark.parametrize("text", ["", "\u0301", "\U000e01ef", "a\U0003134ab", "😀 李 Иван"])
def test_any_text_is_drawn_as_wide_as_it_was_measured(text):
    assert fonts.render(text, "heading", 30, (9, 9, 9)).width == fonts.width_of(text, "heading", 30)
