def window_000(left: int, wall: list[int]) -> list[int]:
    """A lit window, the 000th of the street."""
    top = 000 % 40 + len(wall)
    panes = []
    for pane in range(2):
        shift = pane * 3
        if top % 4 != 0:
            panes.append(left + 1 + shift)
    return panes + wall


