// How far each thing that an author writes freely reaches.

#ifndef MESA_SHAPES_H_
#define MESA_SHAPES_H_

#include "line.h"

enum { NAME_WORDS = 12, SPEAKER_WORDS = 5 };

// The cast and the drawings so far, as a Bloom filter: the scanner's state has to stay small.
typedef struct {
  uint8_t bits[32];
} Actors;

static uint32_t name_hash(const Line *line, int from, int to) {
  uint32_t hash = 2166136261u;
  for (int at = from + (to > from + 1 && is_article(line, from)); at < to; at++) {
    for (const char *c = key(line, at); *c; c++) hash = (hash ^ (uint8_t)*c) * 16777619u;
  }
  return hash ^ hash >> 15;
}

static void add_actor(Actors *actors, const Line *line, int from, int to) {
  uint32_t hash = name_hash(line, from, to);
  for (int probe = 0; probe < 4; probe++, hash >>= 8) actors->bits[hash >> 3 & 31] |= (uint8_t)(1 << (hash & 7));
}

static bool is_actor(const Actors *actors, const Line *line, int from, int to) {
  uint32_t hash = name_hash(line, from, to);
  for (int probe = 0; probe < 4; probe++, hash >>= 8) {
    if (!(actors->bits[hash >> 3 & 31] >> (hash & 7) & 1)) return false;
  }
  return true;
}

// Whether `hasta decir` or a final `(máquina)` starts here.
static bool is_tail(const Line *line, int at) {
  return (is(line, at, "hasta") && is(line, at + 1, "decir")) ||
         (is(line, at, "(") && is(line, at + 1, "maquina") && at + 3 == line->count);
}

static int field_end(const Line *line, int at) {
  while (at < line->count && !is(line, at, "·") && !is_tail(line, at)) at++;
  return at;
}

static int chunk_end(const Line *line, int at) {
  int end = at, most = field_end(line, at);
  while (end < most && (end == at || touches(line, end))) {
    if (is(line, end, "(") || is(line, end, ")") || is(line, end, "=") || is(line, end, "==")) break;
    end++;
  }
  return end;
}

static int identifier_end(const Line *line, int at) {
  if (!is_word(line, at) || is_tail(line, at)) return 0;
  while (is_tied(line, ++at)) {}
  return at;
}

// A word of a name may hold a hyphen, an apostrophe or a point, and may follow a title such as `Dr.`.
static int name_word_end(const Line *line, int at, bool takes_a_slash) {
  int end = identifier_end(line, at);
  while (end && touches(line, end) && identifier_end(line, end + 1)) {
    bool joins = is(line, end, "-") || is(line, end, "'") || is(line, end, "’") || is(line, end, ".") ||
                 (takes_a_slash && is(line, end, "/"));
    bool abbreviates = is(line, end, ".") && is_upper(initial(line, end - 1)) && strlen(key(line, end - 1)) <= 4 &&
                       !is_lower(initial(line, end + 1));
    if (!(joins && touches(line, end + 1)) && !abbreviates) break;
    end = identifier_end(line, end + 1);
  }
  return end;
}

static int past_digits(const Line *line, int at, const char *mark) {
  return is(line, at, mark) && touches(line, at) && touches(line, at + 1) && is_digits(line, at + 1) ? at + 2 : at;
}

// A figure that runs on, as `1950.mp4` does, is none.
static int figure_end(const Line *line, int end) {
  bool runs_on = (is(line, end, ".") || is(line, end, ",")) && touches(line, end) && touches(line, end + 1);
  return runs_on || is_tied(line, end) ? 0 : end;
}

static int number_end(const Line *line, int at) {
  at += (is(line, at, "-") || is(line, at, "+")) && touches(line, at + 1);
  return is_digits(line, at) ? figure_end(line, past_digits(line, at + 1, ".")) : 0;
}

static int time_end(const Line *line, int at) {
  return is_digits(line, at) ? figure_end(line, past_digits(line, past_digits(line, at + 1, ":"), ".")) : 0;
}

static int epoch_end(const Line *line, int at) {
  const char *written = key(line, at);
  if (*written++ != 'v') return 0;
  if (!*written) return number_end(line, at + 1);
  while (is_digit(*written)) written++;
  return *written ? 0 : past_digits(line, at + 1, ".");
}

static int beat_end(const Line *line, int at) {
  int end = identifier_end(line, at);
  if (!end || longest_end(line, at, FRENTE) == end) return 0;
  for (int index = line->tokens[at].start; index < line->tokens[end - 1].end; index++) {
    if (line->text[index] == '_' || is_digit(line->text[index])) return end;
  }
  return 0;
}

static bool ends_extension(const Line *line, int end) {
  return is(line, end - 2, ".") && is_word(line, end - 1) && touches(line, end - 1) && !is_digits(line, end - 1);
}

static int media_end(const Line *line, int at) {
  int most = field_end(line, at);
  for (int end = most; end >= at + 2; end--) {
    if (ends_extension(line, end) && !is(line, end, "/") && !is_tied(line, end)) return end;
  }
  for (int end = at + 1; end < most; end++) {
    if (is(line, end, "de") && is(line, time_end(line, end + 1), "a")) return end;
  }
  return most;
}

// A `·` is part of the argument unless another event follows it.
static int argument_end(const Line *line, int at) {
  for (; at < line->count && !is(line, at, ">") && !is_quote(line, at) && !is_tail(line, at); at++) {
    if (is(line, at, "·") && (!has(line, at + 1) || is(line, at + 1, ">") || is_tail(line, at + 1))) break;
  }
  return at;
}

static int key_end(const Line *line, int at) {
  int most = field_end(line, at), end = find(line, at, ":");
  if (end < most) return end;
  for (end = at + 1; touches(line, end);) end++;
  return end < most ? end : most;
}

// A field is title unless it starts with an attribute's keyword in lower case.
static int chapter_title_end(const Line *line, int at) {
  for (; at < line->count && !is(line, at, "==") && !(is(line, at, "(") && is_tail(line, at)); at++) {
    bool is_last = at + 1 == line->count;
    bool opens_attribute = is_lower(initial(line, at + 1)) && longest_end(line, at + 1, CHAPTER_KEYWORDS);
    if (is(line, at, "·") ? is_last || opens_attribute || is(line, at + 1, "==") : is_last && is(line, at, "=")) break;
  }
  return at;
}

// The last field is the hour if it is one, or if it is in lower case.
static int scene_title_end(const Line *line, int at) {
  int end = is(line, line->count - 3, "(") && is_tail(line, line->count - 3) ? line->count - 3 : line->count;
  while (end > at && (is(line, end - 1, "--") || is(line, end - 1, "-"))) end--;
  int dot = end - 1;
  while (dot >= at && !is(line, dot, "·")) dot--;
  bool is_hour = dot + 1 == end || is_lower(initial(line, dot + 1)) || longest_end(line, dot + 1, HORA) == end;
  return dot >= at && is_hour ? dot : end;
}

// The end of a shape that has only one, or 0.
static int only_end(const Line *line, Shape shape, int at) {
  switch (shape) {
    case SHAPE_FIELD: case SHAPE_LISTED: return field_end(line, at);
    case SHAPE_PLAIN: case SHAPE_TRACK: return is_quote(line, at) ? 0 : field_end(line, at);
    case SHAPE_CHUNK: return chunk_end(line, at);
    case SHAPE_IDENTIFIER: return identifier_end(line, at);
    case SHAPE_QUOTE: return is_quote(line, at) ? at + 1 : 0;
    case SHAPE_LATIN: return initial(line, at) == 0xab ? at + 1 : 0;
    case SHAPE_NUMBER: return number_end(line, at);
    case SHAPE_TIME: return time_end(line, at);
    case SHAPE_EPOCH: return epoch_end(line, at);
    case SHAPE_LETTER: return is_word(line, at) && strlen(key(line, at)) == 1 ? at + 1 : 0;
    case SHAPE_BEAT: return beat_end(line, at);
    case SHAPE_FILE: return ends_extension(line, field_end(line, at)) ? field_end(line, at) : 0;
    case SHAPE_MEDIA: return is_quote(line, at) ? 0 : media_end(line, at);
    case SHAPE_ARGUMENT: return argument_end(line, at);
    case SHAPE_BREACH: {
      int end = argument_end(line, at), reason = find(line, at, "porque");
      return is_quote(line, at) ? at + 1 : reason < end ? reason : end;
    }
    case SHAPE_KEY: return key_end(line, at);
    case SHAPE_CHAPTER: return chapter_title_end(line, at);
    case SHAPE_SCENE: return scene_title_end(line, at);
    default: return line->count;
  }
}

// Where a shape that starts at `at` may end next, given the end that was last tried, or 0.
static int next_end(const Line *line, Shape shape, int at, int last) {
  if (!has(line, at) || (is(line, at, ":") && shape != SHAPE_REST)) return 0;
  switch (shape) {
    case SHAPE_NAME:
      if (is_tail(line, at - 1)) return 0;
      if (is_quote(line, at + is_article(line, at))) return last == at ? at + 1 + is_article(line, at) : 0;
      return name_word_end(line, last, true);
    case SHAPE_WORDS: case SHAPE_KNOWN: return name_word_end(line, last, true);
    case SHAPE_DECLARED: case SHAPE_SPEAKER: return name_word_end(line, last, false);
    case SHAPE_LAZY: {
      int most = is_quote(line, at) ? at : field_end(line, at), end = last + 1;
      while (end < most && touches(line, end)) end++;
      return end <= most ? end : 0;
    }
    default: return last == at ? only_end(line, shape, at) : 0;
  }
}

// A name that nothing declares is taken for a subject only if it is short and reads as one.
static bool could_be_subject(const Actors *actors, const Line *line, int from, int to) {
  if (is_actor(actors, line, from, to)) return true;
  int first = from + (to > from + 1 && is_article(line, from)), words = 1;
  for (int at = first + 1; at < to; at++) {
    if (is(line, at, "se") || is(line, at, "no") || is(line, at, "esta")) return false;
    words += !touches(line, at);
  }
  if (words == 1) return !is_article(line, first);
  bool is_marked = from > 0 || find(line, to, "·") < line->count;
  bool ends_reserved = is_lower(initial(line, to - 1)) && longest_end(line, to - 1, PALABRA_RESERVADA) == to;
  return (words <= 3 || is_marked) && !ends_reserved && !is_actor(actors, line, first, first + 1);
}

#endif
