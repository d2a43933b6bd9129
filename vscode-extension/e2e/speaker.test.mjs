// The pane's speaker, against a device and a clock that move only when they are told to.

import assert from "node:assert/strict";
import { test } from "node:test";

import { RATE, Speaker } from "../../server/src/preview/pane/film/speaker.js";

const LATENCY = 0.04;
const FILM = { until: () => 60, alone: null, patienceMs: 1500 };
/** What the film has at each frame. */
const wave = (frame) => Math.round(20_000 * Math.sin(frame / 37));
const near = (found, wanted, within = 1e-4) =>
  assert.ok(Math.abs(found - wanted) <= within, `${found} is not ${wanted}`);

/** The device's clock runs 1 % fast, so a picture that went by the wall would drift from it. */
function rig({ mock }) {
  mock.timers.enable({ apis: ["setInterval", "setTimeout"] });
  let ms = 0;
  mock.method(performance, "now", () => ms);
  const bench = { sources: [], asked: [], failures: [], delayMs: 20, isBlocked: false, isDown: false };
  const device = {
    state: "suspended",
    currentTime: 0,
    outputLatency: LATENCY,
    resume: async () => void (device.state = bench.isBlocked ? "suspended" : "running"),
    suspend: async () => void (device.state = "suspended"),
    createGain: () => ({ gain: { setTargetAtTime() {} }, connect() {}, disconnect() {} }),
    createBuffer: (_, length) => {
      const channels = [new Float32Array(length), new Float32Array(length)];
      return { getChannelData: (channel) => channels[channel] };
    },
    createBufferSource: () => ({
      connect() {},
      start(when) {
        assert.ok(when > device.currentTime, "its start would be lost");
        bench.sources.push({ first: Math.round(when * RATE), samples: this.buffer.getChannelData(0) });
      },
    }),
  };
  const speaker = new Speaker({
    open: () => device,
    fetch: async (from, length) => {
      bench.asked.push(from);
      await new Promise((resolve) => setTimeout(resolve, bench.delayMs));
      if (bench.isDown) throw new Error("stopped");
      return Int16Array.from({ length: 2 * length }, (_, index) => wave(from + (index >> 1)));
    },
    rehearse: async () => {},
    fail: (message) => bench.failures.push(message),
  });
  const pass = async (seconds) => {
    for (let step = 0; step < seconds * 100; step++) {
      await new Promise(setImmediate);
      ms += 10;
      if (device.state === "running") device.currentTime += 0.0101;
      mock.timers.tick(10);
    }
  };
  const output = (frame) => bench.sources.reduce((sum, { first, samples }) => sum + (samples[frame - first] ?? 0), 0);
  /** What has left the loudspeaker lately is the film up to the speaker's moment, with no seam. */
  const assertInStep = (seconds) => {
    const [heard, moment] = [device.currentTime - LATENCY, speaker.now()];
    const offset = Math.round((moment - heard) * RATE);
    for (let frame = Math.round((heard - seconds) * RATE); frame < heard * RATE; frame++) {
      near(output(frame), wave(frame + offset) / 32_767);
    }
  };
  return { bench, device, speaker, pass, output, assertInStep };
}

test("the clock waits for the sound and then goes by the device, and chunks join with no seam", async (context) => {
  const { bench, speaker, pass, assertInStep } = rig(context);
  bench.delayMs = 300;
  speaker.start(12, FILM);
  await pass(0.3);
  assert.equal(speaker.now(), 12);
  await pass(5);
  assertInStep(4.5);
  assert.ok(bench.asked[0] === 12 * RATE && bench.asked.at(-1) / RATE < speaker.now() + 1.5);
});

test("late sound joins in step and without a click, and the picture does not wait for ever", async (context) => {
  const { bench, device, speaker, pass, output, assertInStep } = rig(context);
  bench.delayMs = 1750;
  speaker.start(0, FILM);
  await pass(1.7);
  near(speaker.now(), 0.2);
  bench.delayMs = 20;
  await pass(2);
  bench.delayMs = 2500;
  await pass(1);
  bench.delayMs = 20;
  await pass(4);
  assertInStep(1);
  near(speaker.now(), 7.2, 0.1);
  const steepest = 20_000 / 32_767 / 37;
  for (let frame = 0; frame < device.currentTime * RATE; frame++)
    near(output(frame + 1), output(frame), 1.2 * steepest);
});

test("an edit moves the clock with no gap, and a seek starts again", async (context) => {
  const { bench, speaker, pass, assertInStep } = rig(context);
  speaker.start(5, FILM);
  await pass(1);
  const [before, asked] = [speaker.now(), bench.asked.length];
  speaker.shift(3);
  near(speaker.now(), before + 3);
  assert.equal(bench.asked.length, asked);
  await pass(3);
  assertInStep(0.5);
  speaker.start(40, FILM);
  bench.sources.length = 0;
  await pass(1);
  near(speaker.now(), 40.9, 0.05);
  assertInStep(0.5);
});

test("it asks for nothing past the end, once stopped, with no device or after a failure", async (context) => {
  const { bench, device, speaker, pass } = rig(context);
  const asksIn = async (seconds) => {
    bench.asked.length = 0;
    await pass(seconds);
    return bench.asked.length;
  };
  speaker.start(59.2, FILM);
  assert.equal(await asksIn(3), 2);
  speaker.start(0, FILM);
  await pass(1);
  speaker.stop();
  assert.deepEqual([await asksIn(1), device.state, speaker.now()], [0, "suspended", null]);

  bench.isBlocked = true;
  speaker.start(0, FILM);
  assert.equal(await asksIn(2), 0);
  near(speaker.now(), 0.5);

  [bench.isBlocked, bench.isDown] = [false, true];
  speaker.wake();
  assert.deepEqual([await asksIn(2), bench.failures], [1, ["stopped"]]);
  near(speaker.now(), 2.5);
});
