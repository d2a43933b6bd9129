"""The bestiary: each function is a piece, and its card (ficha) says what it can do.

retablo reads the cards without running this file, and stands a placard in for the drawing.
`retablo mesa bestiario {pliego} --lang en` gives the lines that ask for each piece.
"""


def kite(pose="rest", alto=2.6, hervor=None, mundo="natural", espejo=False, id=None):
    """A paper kite."""
    raise NotImplementedError("the drawing goes here, for the engine that shoots the film")


kite.ficha = {
    "nivel": "marioneta",
    "nombre": "kite",
    "titulo": "The kite",
    "descripcion": "A paper diamond with a tail of bows.",
    "alto": 2.6,
    "mira": "frente",
    "tintas": ["bermellón", "ámbar"],
    "partes": ["sail", "tail"],
    "esenciales": {"objeto": "sail"},
    "poses": ["rest", "tilted"],
    "acciones": {"dips": ["tilted", "rest", "tilted", "rest"]},
    "ciclos": {"glides": ["rest", "tilted"]},
}
