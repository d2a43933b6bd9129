// Runs the forms of forms.h over a line, by backtracking, as core/mesa/src/syntax/matcher.rs does.

#ifndef MESA_MATCHER_H_
#define MESA_MATCHER_H_

#include "shapes.h"

// Bounds the backtracking in one form.
enum { MOST_TRIES = 5000 };

typedef struct {
  uint8_t symbol, shape, from, to;
} Step;

typedef enum { FOREIGN, STUCK, FITS } Outcome;

// The form that fits, or else the one that got furthest after it had claimed the line.
typedef struct {
  Outcome outcome;
  const Form *form;
  Step steps[MOST_TOKENS];
  int count, end;
} Reading;

typedef struct {
  const Line *line;
  const Actors *actors;
  const Form *form;
  Step steps[MOST_TOKENS];
  int tries;
  Reading reading;
} Matcher;

static bool follow(Matcher *matcher, int next, int at, int depth, bool committed);

static bool keep(Matcher *matcher, Outcome outcome, int at, int depth) {
  Reading *reading = &matcher->reading;
  if (outcome == FITS || reading->outcome == FOREIGN || at > reading->end) {
    reading->outcome = outcome;
    reading->form = matcher->form;
    reading->count = depth;
    reading->end = at;
    memcpy(reading->steps, matcher->steps, (size_t)depth * sizeof(Step));
  }
  return outcome == FITS;
}

static bool take(Matcher *matcher, int next, Step step, int depth, bool committed) {
  matcher->steps[depth] = step;
  return follow(matcher, next, step.to, depth + 1, committed);
}

static bool admits(const Matcher *matcher, Shape shape, int from, int to, bool opens_the_form) {
  const Line *line = matcher->line;
  switch (shape) {
    case SHAPE_NAME: return !opens_the_form || could_be_subject(matcher->actors, line, from, to);
    case SHAPE_SPEAKER: return is_actor(matcher->actors, line, from, to);
    // The cast may come from another file, and is by custom in capitals.
    case SHAPE_KNOWN:
      return is_actor(matcher->actors, line, from, to) ||
             (is_capitals(line, from) && is_capitals(line, to - 1) && is_lower(initial(line, to)));
    default: return true;
  }
}

static bool follow(Matcher *matcher, int next, int at, int depth, bool committed) {
  const Line *line = matcher->line;
  while (matcher->tries++ < MOST_TRIES) {
    const Instruction *instruction = &PROGRAM[matcher->form->first_instruction + next++];
    Step step = {instruction->symbol, SHAPE_REST, (uint8_t)at, 0};
    if (committed) keep(matcher, STUCK, at, depth);
    switch ((Op)instruction->op) {
      case OP_JUMP: next = instruction->operand; break;
      case OP_SPLIT:
        if (follow(matcher, next, at, depth, committed)) return true;
        next = instruction->operand;
        break;
      case OP_COMMIT: committed = true; break;
      case OP_COLON_AHEAD:
        if (find(line, at, ":") == line->count) return false;
        break;
      case OP_UNLESS:
        if (longest_end(line, at, (Run){instruction->operand, instruction->count})) return false;
        break;
      case OP_END: return at == line->count && keep(matcher, FITS, at, depth);
      case OP_DONE: return keep(matcher, FITS, at, depth);
      case OP_MARK: {
        // The rule that closes a head may be a single `=` or `-`.
        const char *mark = LITERALS[instruction->operand];
        bool is_short_rule = at > 0 && at + 1 == line->count && mark[0] == mark[1] && is(line, at, mark + 1);
        if (!is(line, at, mark) && !is_short_rule) return false;
        step.to = (uint8_t)++at;
        matcher->steps[depth++] = step;
        break;
      }
      case OP_WORDS:
        for (int index = 0; index < instruction->count && has(line, at); index++) {
          const char *literal = LITERALS[instruction->operand + index];
          step.to = (uint8_t)(*literal == *key(line, at) ? literal_end(line, at, literal) : 0);
          if (step.to && take(matcher, next, step, depth, committed)) return true;
        }
        return false;
      case OP_SLOT: {
        Shape shape = (Shape)(step.shape = (uint8_t)instruction->operand);
        int most = shape == SHAPE_DECLARED || shape == SHAPE_SPEAKER ? SPEAKER_WORDS : NAME_WORDS;
        for (int end = at; most-- > 0 && (end = next_end(line, shape, at, end)) > at;) {
          step.to = (uint8_t)end;
          if (admits(matcher, shape, at, end, depth == 0) && take(matcher, next, step, depth, committed)) return true;
        }
        return false;
      }
    }
  }
  return false;
}

// Tries those of some forms whose traits, of the ones in `mask`, are `wanted`.
static Outcome attempt_those(Matcher *matcher, Run forms, int at, int mask, int wanted) {
  matcher->reading.outcome = FOREIGN;
  for (int index = 0; index < forms.count; index++) {
    matcher->form = &FORMS[forms.first + index];
    matcher->tries = 0;
    if ((matcher->form->traits & mask) == wanted && follow(matcher, 0, at, 0, false)) break;
  }
  return matcher->reading.outcome;
}

static Outcome attempt(Matcher *matcher, Run forms, int at) { return attempt_those(matcher, forms, at, 0, 0); }

// Past its fault, a line's tokens are told one by one: this is the best that can be said of the next.
static Step loose_step(const Line *line, const Form *form, int at) {
  Step step = {UNKNOWN, SHAPE_REST, (uint8_t)at, 0};
  for (const Instruction *one = &PROGRAM[form->first_instruction]; one->op < OP_END; one++) {
    int end = one->op == OP_WORDS ? longest_end(line, at, (Run){one->operand, one->count}) : 0;
    if (end > step.to) step = (Step){one->symbol, SHAPE_REST, (uint8_t)at, (uint8_t)end};
  }
  if (step.to) return step;
  if (number_end(line, at)) return (Step){NUMBER, SHAPE_NUMBER, (uint8_t)at, (uint8_t)number_end(line, at)};
  if (is_quote(line, at)) return (Step){TEXT, SHAPE_QUOTE, (uint8_t)at, (uint8_t)(at + 1)};
  return (Step){is_word(line, at) ? UNKNOWN : OTHER_MARK, SHAPE_REST, (uint8_t)at, (uint8_t)(at + 1)};
}

#endif
