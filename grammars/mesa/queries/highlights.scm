; No node is captured twice, so the order of the patterns does not matter.

[(comment) (digression) (commission)] @comment

[(keyword) (preposition)] @keyword
(word) @constant.builtin
(verb) @function
(speaker) @label
(parameter) @property
(number) @number
(id) @constant

[(prose) (colophon) (text) (path) (sound) (quote)] @string

(chapter_head (title) @title)
(scene_head (title) @title)
(declaration (title) @string)

(name) @label
(argument) @constant

["→" "="] @operator
["==" "--" "*" "#" ">"] @punctuation.special
["·" ":" "," "—" "/"] @punctuation.delimiter
["(" ")"] @punctuation.bracket
