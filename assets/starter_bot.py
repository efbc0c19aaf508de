# A bot for Noughts & Neurons. Edit it, save it, and run its report card again.

NAME = "My bot"
GAMES = ["noughts", "ultimate"]


def move(position):
    # position.moves      the legal moves: 0 to 8 in 3x3, row by row, or 0 to 80 in Ultimate
    # position.cells      the board, such as "X...O....", with a character for each move
    # position.turn       your mark, "X" or "O"
    # position.play(m)    the position after move m, which has a .winner if that ends the game

    # Win now, if there is a way.
    for candidate in position.moves:
        if position.play(candidate).winner:
            return candidate

    # Your turn: leave out the moves that let the other side win at once.

    # Return one move, a list to pick from evenly, or weights such as {4: 3, 0: 1}.
    return position.moves
