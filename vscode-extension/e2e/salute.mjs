// A move with a function, a call into the library and a track.

export const SALUTE = `define salute(side = right, high = 90):
  raise side arm out high over 0.5 s
  wait 0.5
salute
wave left
head:
  nod head down 20 over 2 s
`;
