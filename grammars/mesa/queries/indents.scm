; Only the lines of a `dentro:` are indented.
(inside) @indent
