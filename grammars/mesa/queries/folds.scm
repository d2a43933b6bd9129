[(chapter) (scene) (clip) (section) (inside) (ending)] @fold
