"""El bestiario: cada función es una pieza, y su ficha dice qué sabe hacer.

retablo lee las fichas sin ejecutar este archivo, y pone un cartón en el sitio del dibujo.
`retablo mesa bestiario {pliego}` da las líneas con las que se pide cada pieza.
"""


def cometa(pose="reposo", alto=2.6, hervor=None, mundo="natural", espejo=False, id=None):
    """Una cometa de papel."""
    raise NotImplementedError("aquí va el dibujo, para el motor que ruede la película")


cometa.ficha = {
    "nivel": "marioneta",
    "nombre": "cometa",
    "titulo": "La cometa",
    "descripcion": "Un rombo de papel con una cola de lazos.",
    "alto": 2.6,
    "mira": "frente",
    "tintas": ["bermellón", "ámbar"],
    "partes": ["vela", "cola"],
    "esenciales": {"objeto": "vela"},
    "poses": ["reposo", "ladeada"],
    "acciones": {"cabecea": ["ladeada", "reposo", "ladeada", "reposo"]},
    "ciclos": {"planea": ["reposo", "ladeada"]},
}
