; Where two patterns match one node, the later wins.

(comment) @comment

(string) @string

[(number) (dimensions) (color)] @number

(boolean) @constant

(mode) @constant.builtin

(identifier) @variable

(type_name) @type.builtin

(import name: (identifier) @label)

(asset name: (identifier) @label)

(function_name) @function

(method_name) @function.method

[(member_name) (label)] @property

(parameter name: (identifier) @variable.parameter)

(input name: (identifier) @variable.parameter)

(constant name: (identifier) @constant)

(palette name: (identifier) @constant)

["asset" "size" "origin" "input" "output" "palette" "const" "draw" "layer" "clip"] @keyword

["weighted" "density" "sampler" "stepper"] @keyword

["import" "from"] @keyword.import

["if" "else"] @keyword.conditional

["for" "in" "while" "break" "continue"] @keyword.repeat

"return" @keyword.return

["to" "with"] @keyword.operator

["=" ".." "->"] @operator

(unary operator: _ @operator)

(binary operator: _ @operator)

["(" ")" "[" "]" "{" "}"] @punctuation.bracket

(generic_type ["<" ">"] @punctuation.bracket)

["," ";" ":" "."] @punctuation.delimiter

; Generated from spec/ by `grammars/check.sh --update`.

((function_name) @function.builtin
  (#any-of? @function.builtin
    "abs" "atan2" "beta" "ceil" "cell.jitter" "chance" "choose" "clamp" "color.hsv" "color.mix" "color.mul"
    "color.scale" "color.set.a" "color.shade" "cos" "curve" "dist.bezier" "dist.circle" "dist.line" "dist.rect"
    "dist.roundrect" "dither" "exp" "fault" "fill" "float" "floor" "fold" "gain" "gaussian" "hash" "i32trunc" "index"
    "int" "lerp" "line" "list.len" "mask.expand" "mask.from" "mask.intersect" "mask.invert" "mask.offset" "mask.shrink"
    "mask.subtract" "mask.union" "max" "min" "noise" "noise.cell" "noise.fbm" "noise.grad" "noise.ridge" "oval" "pick"
    "pixel" "polar" "poly" "pow" "quintic" "ramp" "range" "rect" "remap" "rgb" "rgba" "roll" "round" "sin" "smooth"
    "smoothstep" "sqrt" "stream_pop" "stream_push" "surface.paint" "triangular" "unit" "vec2.dot" "vec2.len"
    "vec2.normalize" "vec2.rot" "warp" "weather"))
