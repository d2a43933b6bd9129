; Where two patterns match one node, the later wins.

(comment) @comment

(string) @string

[(number) (unit)] @number

(identifier) @variable

(parameter name: (identifier) @variable.parameter)

[(side) (limb_end) (way) (feeling) (floor) (species) (person) (thing)] @constant.builtin

(constant) @constant

[(part) (label)] @property

(name) @label

(function_name) @function

(verb) @function.builtin

(keyword) @keyword

["together" "on" "cast" "camera" "over" "end"] @keyword

"define" @keyword.function

["if" "else" "when"] @keyword.conditional

["repeat" "as" "for" "in" "forever" "while" "until" "break"] @keyword.repeat

["and" "or" "not"] @keyword.operator

[(operator) "="] @operator

["(" ")"] @punctuation.bracket

["," ":"] @punctuation.delimiter
