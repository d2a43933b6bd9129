// Generated from spec/ by `grammars/check.sh --update`.

// prettier-ignore
export default {
  reserved: ["and", "both", "break", "by", "define", "else", "end", "for", "forever", "if", "is", "left", "natural", "not", "on", "or", "other", "over", "repeat", "right", "together", "until", "when", "while"],
  action: ["bend", "bow", "close", "curl", "flatten", "fold", "lean", "lift", "look", "lower", "nod", "open", "perk", "point", "raise", "relax", "shrug", "sit", "spread", "straighten", "swing", "tilt", "turn", "twist"],
  way: ["across", "back", "down", "forward", "in", "out", "up"],
  side: ["both", "left", "other", "right"],
  end: ["all", "back", "front"],
  unit: ["cm", "ft", "in", "m", "mm", "s"],
  value: ["natural"],
  feeling: ["angry", "disgusted", "happy", "laughing", "normal", "sad", "scared", "sleepy", "smug", "surprised", "thinking", "worried"],
  floor: ["grass", "ice", "mud", "sand", "snow"],
  species: ["cat", "dog", "fox", "gull", "horse"],
  keyword: ["a", "air", "an", "and", "are", "as", "at", "between", "by", "close", "facing", "fall", "floor", "follows", "go", "heel", "high", "is", "it", "lands", "least", "leaves", "less", "lifting", "lifts", "more", "most", "not", "onto", "or", "over", "running", "size", "than", "the", "to", "toe", "touch", "touches", "turned", "two", "under", "weight", "wide", "with", "would"],
  formHead: ["break", "camera", "cartwheel", "cast", "define", "else", "end", "feels", "flip", "for", "forever", "hold", "if", "in", "jump", "kick", "let", "lift", "looks", "on", "point", "push", "put", "repeat", "ride", "rides", "runs", "says", "shift", "sit", "spin", "squat", "stand", "step", "stop", "throw", "thumbs", "together", "turns", "until", "wait", "walks", "when", "while"],
  oneOfPair: ["ankle", "arm", "ear", "elbow", "finger", "foot", "hand", "heel", "hock", "knee", "leg", "palm", "paw", "shoulder", "stifle", "thumb", "tip", "toe", "wing", "wrist"],
  otherPart: ["ankles", "arms", "beak", "body", "ears", "elbows", "feet", "fingers", "hands", "head", "heels", "hips", "hocks", "knees", "legs", "mouth", "neck", "palms", "paws", "shoulders", "stifles", "tail", "thumbs", "tips", "toes", "wings", "wrists"],
  longFunction: ["big_shrug", "front_kick", "lie_flat", "look_around", "pick_up"],
};
