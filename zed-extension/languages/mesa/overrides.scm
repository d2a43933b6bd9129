(comment) @comment.inclusive
(quote) @string
