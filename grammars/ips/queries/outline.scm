(import "import" @context name: (_) @name) @item

(asset "asset" @context name: (_) @name) @item

(input "input" @context type: (_) @context name: (_) @name) @item

(output "output" @context type: (_) @context name: (_) @name) @item

(constant "const" @context type: (_) @context name: (_) @name) @item

(palette "palette" @context name: (_) @name) @item

(draw "draw" @name) @item

(helper name: (_) @name parameters: (parameters "(" @context ")" @context)) @item

(layer "layer" @context name: (_) @name) @item
