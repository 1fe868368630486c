// The recipes of docs/engines.md, as they are written, in the real engines.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { useBrowser } from "../support/browsers.ts";
import { FADE, IN_3D, level } from "../support/positioned.ts";
import { blocksUnder, RECIPE_TOOLS } from "../support/recipes.ts";
import { useGame } from "./game.ts";

const game = useGame();
const run = useBrowser("chromium");

beforeAll(async () => {
  await game.build({
    attenuations: { range: { curves: { dryVolume: FADE }, heightSpread: false } },
    events: { engine_start: { ...level(0.5), positioning: { ...IN_3D, attenuation: "range" } } },
  } as never);
  const files = {
    three: "three/build",
    "phaser.js": "phaser/dist/phaser.esm.min.js",
    "playcanvas.js": "playcanvas/build/playcanvas.mjs",
  };
  for (const [name, path] of Object.entries(files)) {
    cpSync(join(RECIPE_TOOLS, path), join(game.folder, name), { recursive: true });
  }
});

/** `heard()` gives the two levels that reach the speakers, once they have moved and come to rest. */
const START = `
  const game = await import("/game.js");
  const { Events, follow, setListenerPosition, updateFollowers, start: createAudio } = game;
  const meters = new Map();
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const { context } = this;
      if (!meters.has(context)) {
        const splitter = new ChannelSplitterNode(context, { numberOfOutputs: 2 });
        const sides = [0, 1].map((side) => connect.call(splitter, new AnalyserNode(context, { fftSize: 8192 }), side));
        meters.set(context, { splitter, sides });
      }
      connect.call(this, meters.get(context).splitter);
    }
    return connect.call(this, target, ...rest);
  };
  const found = [];
  async function heard() {
    const samples = new Float32Array(8192);
    const steadyLevel = (side) => {
      side.getFloatTimeDomainData(samples);
      return samples.every((one) => Math.abs(one - samples[0]) < 1e-4) ? Math.round(samples[0] * 1e3) / 1e3 : NaN;
    };
    let levels;
    await until(() => {
      levels = [...meters.values()][0].sides.map(steadyLevel);
      return !levels.some(Number.isNaN) && String(levels) !== String(found.at(-1) ?? [0, 0]);
    });
    found.push(levels);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  document.body.append(canvas);`;

/** Sets up each engine's scene around its recipe, with the ship 20 units to the right. */
const ENGINES = {
  "three.js": (recipe: string) => `
    const THREE = await import("/three/three.module.js");
    const renderer = new THREE.WebGLRenderer({ canvas });
    const [scene, camera, shipMesh] = [new THREE.Scene(), new THREE.PerspectiveCamera(), new THREE.Mesh()];
    scene.add(shipMesh);
    shipMesh.position.x = 20;
    ${recipe}
    await heard();
    camera.position.x = 70;
    await heard();
    camera.lookAt(shipMesh.position);
    await heard();
    listener.setMasterVolume(0);
    await heard();
    const isShared = audio.context === THREE.AudioContext.getContext();`,

  Phaser: (recipe: string) => `
    const Phaser = await import("/phaser.js");
    const { scene, shipSprite, audio } = await new Promise((created, failed) => {
      async function create() {
        const shipSprite = this.add.sprite(8 + 20 * 32, 8, "__DEFAULT");
        ${recipe}
        created({ scene: this, shipSprite, audio });
      }
      const scene = { create() { create.call(this).catch(failed); } };
      new Phaser.Game({ type: Phaser.CANVAS, canvas, width: 16, height: 16, scene });
    });
    await click();
    await heard();
    scene.cameras.main.centerOn(8 + 70 * 32, 8);
    await heard();
    shipSprite.setPosition(8 + 70 * 32, 8 - 50 * 32);
    await heard();
    scene.sound.mute = true;
    await heard();
    scene.scene.stop();
    await until(() => audio.session.disposed);
    const isShared = audio.context === scene.sound.context;`,

  PlayCanvas: (recipe: string) => `
    const pc = await import("/playcanvas.js");
    const app = new pc.Application(canvas);
    const [camera, shipEntity] = [new pc.Entity(), new pc.Entity()];
    camera.addComponent("camera");
    for (const entity of [camera, shipEntity]) app.root.addChild(entity);
    shipEntity.setPosition(20, 0, 0);
    app.start();
    ${recipe}
    await click();
    await heard();
    camera.setPosition(70, 0, 0);
    await heard();
    camera.lookAt(shipEntity.getPosition());
    await heard();
    game.stop(ship);
    await heard();
    const isShared = audio.context === app.soundManager.context;`,
};

test.each(Object.keys(ENGINES))(
  "%s: the sound follows the scene, on the engine's context",
  async (name) => {
    const [recipe] = blocksUnder("engines", name);
    const script = `${START} ${ENGINES[name](recipe)}
    return { found, isShared, contexts: meters.size, diagnostics: game.diagnostics };`;
    const near = (...levels: number[]) => levels.map((value) => expect.closeTo(value, 2));
    // A level of 0.5, falling in a line to nothing at 100 units: 20 to the right, 50 to the left, 50 ahead.
    const ahead = 0.25 * Math.SQRT1_2;
    expect(await run(await game.serve(), script)).toEqual({
      found: [near(0, 0.4), near(0.25, 0), near(ahead, ahead), near(0, 0)],
      isShared: true,
      contexts: 1,
      diagnostics: [],
    });
  },
);
