(chapter (chapter_head . "==" @context . (title) @name)) @item
(scene (scene_head . "--" @context . (title) @name)) @item
(clip (clip_head) @name) @item
(section (section_head "#" @context (keyword) @name (name)? @name)) @item
(ending (end_head . "==" @context . (keyword) @name)) @item
(declaration . (keyword)? @context . (speaker) @name) @item
