"""Key presses by name, on any keyboard layout, and the clipboard."""

from contextlib import suppress

import pygame

NAMED = {
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Delete",
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PgUp",
    pygame.K_PAGEDOWN: "PgDn",
    pygame.K_F1: "F1",
    pygame.K_F5: "F5",
    pygame.K_F11: "F11",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
}
LAST_LATIN = 0x24F


def key_name(event: pygame.Event) -> str:
    """Such as "R", "?", "Shift+Left" or "Ctrl+S". Cmd counts as Ctrl, and case is ignored."""
    typed = getattr(event, "unicode", "")
    command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT
    ctrl = "Ctrl+" if command else ""
    shift = "Shift+" if event.mod & pygame.KMOD_SHIFT else ""
    if event.key in NAMED:
        return ctrl + shift + NAMED[event.key]
    if typed.isascii() and typed.isprintable() and typed and not typed.isalpha():
        return ctrl + typed
    letter = getattr(event, "scancode", 0) - pygame.KSCAN_A
    if event.key > LAST_LATIN and 0 <= letter < 26:
        return ctrl + shift * bool(ctrl) + chr(ord("A") + letter)
    return ctrl + shift * bool(ctrl) + chr(event.key).upper() if 32 < event.key < 127 else ""


def copy(text: str) -> bool:
    with suppress(pygame.error, ValueError):
        pygame.scrap.put_text(text)
        return True
    return False


def paste() -> str:
    with suppress(pygame.error, UnicodeError):
        return pygame.scrap.get_text()
    return ""
