(define "define" @context name: (_) @name) @item

(source_file (assignment name: (_) @name) @item)

(cast "cast" @name) @item

(member name: (_) @name) @item

(character name: (_) @name body: (_)) @item

(track (part) @name) @item
