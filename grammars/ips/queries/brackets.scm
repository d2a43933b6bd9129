("{" @open "}" @close)

("[" @open "]" @close)

("(" @open ")" @close)

(generic_type "<" @open ">" @close)
