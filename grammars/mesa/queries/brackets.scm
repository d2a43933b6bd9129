("«" @open "»" @close)
("(" @open ")" @close)
