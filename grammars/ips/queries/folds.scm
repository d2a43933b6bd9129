[(asset_body) (block) (parameters) (arguments) (list) (compound) (points) (comment)] @fold

(import)+ @fold
