; A header with no lines yet has no block to indent: the editor's own pattern for a final colon does that.

(_ ":" @start body: (block)) @indent

(_ "(" ")" @end) @indent
