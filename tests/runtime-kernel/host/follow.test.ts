import { follow, followEveryFrame, setOrientation, updateFollowers } from "bankroll";
import { afterEach, expect, test, vi } from "vitest";
import { centred, FADE, near, playAt, settled, titleWith } from "../../support/positioned.ts";

const title = await titleWith({ curves: { dryVolume: FADE }, cone: { volume: -20 } });
const placed = (x, z = 0) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, z, 1];
const turnedRound = (x, z = 0) => [-2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -2, 0, x, 0, z, 1];
afterEach(() => vi.unstubAllGlobals());

test.each([
  ["three.js", (elements) => ({ matrixWorld: { elements } })],
  ["Babylon", (m) => ({ getWorldMatrix: () => ({ m }) })],
  ["plain", (worldMatrix) => ({ worldMatrix })],
])("an emitter follows a %s object until told to stop", async (_, objectOf) => {
  const { audio, emitter } = playAt(title);
  const matrix = placed(0, -50);
  const stop = follow(emitter, objectOf(matrix));
  expect(await settled(audio)).toEqual(centred(0.5));
  Object.assign(matrix, turnedRound(0, -20));
  updateFollowers(audio);
  expect(await settled(audio)).toEqual(centred(0.08));
  stop();
  matrix[14] = -90;
  updateFollowers(audio);
  expect(await settled(audio)).toEqual(centred(0.08));
});

test("a PlayCanvas entity faces -z", async () => {
  const { audio, emitter } = playAt(title);
  follow(emitter, { getWorldTransform: () => ({ data: placed(0, 50) }) });
  expect(await settled(audio)).toEqual(centred(0.5));
});

test.each([
  [undefined, near(0.8, 0)],
  ["position", near(0, 0.8)],
  ["rotation", near(0.5, 0)],
])("the listener follows a camera, with only %s", async (only, expected) => {
  const { audio } = playAt(title, [50, 0, 0]);
  follow(audio, { worldMatrix: turnedRound(30) }, { only });
  expect(await settled(audio)).toEqual(expected);
});

test("follows the centre of a bounding box, until the object is disposed", async () => {
  const { audio, emitter } = playAt(title);
  const boundingBox = { minimum: { x: 0, y: -1, z: -1 }, maximum: { x: 10, y: 1, z: 1 } };
  const m = turnedRound(50);
  const mesh = {
    getWorldMatrix: () => ({ m }),
    getBoundingInfo: () => ({ boundingBox }),
    isDisposed: () => m[12] !== 50,
  };
  follow(emitter, mesh, { centre: "boundingBox", only: "position" });
  m[12] = 0;
  updateFollowers(audio);
  expect(await settled(audio)).toEqual(near(0, 0.6));
  expect(() => follow(emitter, { worldMatrix: m }, { centre: "boundingBox" })).toThrow(
    "no bounding box",
  );
  expect(() => follow(emitter, {})).toThrow("matrixWorld");
});

test("follows on each animation frame, until disposal", async () => {
  let pending;
  vi.stubGlobal("requestAnimationFrame", (callback) => (pending = callback));
  vi.stubGlobal("cancelAnimationFrame", () => (pending = undefined));
  const { audio, emitter } = playAt(title);
  const worldMatrix = placed(0, -50);
  follow(emitter, { worldMatrix });
  followEveryFrame(audio);
  worldMatrix[14] = -10;
  pending(16);
  expect(await settled(audio)).toEqual(centred(0.9));
  await audio.dispose();
  expect(pending).toBeUndefined();
});

test("a frame's moves and turns travel as two arrays", async () => {
  const audio = title.start();
  const post = vi.spyOn(audio.session.transport, "post");
  for (let count = 0; count < 100; count++) {
    const emitter = audio.emitter();
    emitter.setPosition(count, 0, 0);
    setOrientation(emitter, 1, 0, 0);
  }
  await audio.flush();
  const payloads = post.mock.calls.flatMap(([message]) =>
    message.flatMap(([, payload = []]) => payload),
  );
  expect(payloads.map(({ length }) => length).sort()).toEqual([500, 800]);
});
