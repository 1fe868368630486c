import { gain, type NodeSpec, parametricEq, type TitleSpec } from "../bank-writer/index.ts";
import { deck } from "./deck.ts";
import { score } from "./music.ts";
import { blip, chatter, click, engineHum, impact, klaxon, laser, shield } from "./sounds.ts";

function weapon(): NodeSpec {
  return {
    kind: "switch",
    name: "weapon",
    outputBus: "weapons",
    group: "ship_size",
    defaultValue: "small",
    rtpcs: [
      {
        property: "volume",
        parameter: "weapon_intensity",
        points: [
          [0, -12],
          [1, 0],
        ],
      },
      {
        property: "pitch",
        parameter: "weapon_intensity",
        points: [
          [0, -300],
          [1, 300],
        ],
      },
    ],
    cases: {
      small: { name: "laser_small", volume: -2, ...laser(0.35, 2600, 420, 0.3) },
      large: { name: "laser_large", ...laser(0.75, 1400, 110, 1.2) },
    },
  };
}

function engine(): NodeSpec {
  return {
    name: "engine_hum",
    outputBus: "ship",
    loops: 0,
    volume: -3,
    ...engineHum(),
    rtpcs: [
      {
        property: "volume",
        parameter: "throttle",
        points: [
          [0, -6],
          [1, 0],
        ],
      },
      {
        property: "pitch",
        parameter: "throttle",
        points: [
          [0, 0],
          [1, 900],
        ],
      },
      {
        property: "lowPass",
        parameter: "throttle",
        points: [
          [0, 55],
          [1, 0],
        ],
      },
    ],
  };
}

/** Three ticks, which share one media, and then the go. */
function countdown(): NodeSpec {
  const tick = { ...blip(660, 0.15), file: "countdown_tick.wav" };
  return {
    kind: "randomSequence",
    name: "countdown",
    outputBus: "ui",
    order: "sequence",
    volume: -4,
    children: [
      { name: "countdown_three", ...tick },
      { name: "countdown_two", ...tick },
      { name: "countdown_one", ...tick },
      { name: "countdown_go", ...blip(1320, 0.4) },
    ],
  };
}

function alarm(): NodeSpec {
  const horn = { ...klaxon(), file: "klaxon.wav" };
  return {
    kind: "switch",
    name: "alarm",
    outputBus: "ship",
    group: "alert",
    defaultValue: "yellow",
    volume: -4,
    cases: {
      yellow: { name: "alarm_yellow", volume: -4, pitch: -500, lowPass: 45, ...horn },
      red: { name: "alarm_red", highPass: 15, ...horn },
    },
  };
}

/** The demo title. */
export function starship(): TitleSpec {
  const [left, right] = [shield(0.996), shield(1.004)];
  return {
    parameters: { weapon_intensity: 0.5, throttle: 0.25 },
    switches: { ship_size: ["small", "large"] },
    states: { alert: ["yellow", "red"] },
    triggers: ["victory"],
    buses: [
      { name: "sfx", busVolume: -2, children: [{ name: "weapons" }, { name: "ship" }] },
      { name: "comms" },
      { name: "ui" },
      { name: "music", busVolume: -9 },
      ...deck.buses,
    ],
    attenuations: deck.attenuations,
    effects: {
      radio: parametricEq([
        { type: "highPass", frequency: 600 },
        { type: "peaking", frequency: 1800, gain: 6, q: 1.5 },
        { type: "lowPass", frequency: 2800 },
      ]),
    },
    events: {
      weapon_fire: weapon(),
      engine_start: [{ kind: "play", node: engine(), fade: 0.6, curve: "sine" }],
      engine_stop: [{ kind: "stop", target: "engine_hum", fade: 1.2, curve: "sCurve" }],
      hull_hit: {
        kind: "randomSequence",
        outputBus: "ship",
        children: [163, 197, 241].map((root) => impact(root)),
      },
      shield_up: {
        outputBus: "ship",
        samples: [left.samples, right.samples],
        sampleRate: left.sampleRate,
        effects: [gain(-6)],
      },
      alarm_sound: alarm(),
      radio_chatter: { outputBus: "comms", effects: ["radio"], ...chatter() },
      ui_click: { outputBus: "ui", ...click() },
      ui_countdown: countdown(),
      music_start: score(),
      music_stop: [{ kind: "stop", target: "score", fade: 2 }],
      ...deck.events,
    },
    banks: {
      Ship: {},
      Interface: { events: ["radio_chatter", "ui_click", "ui_countdown"] },
      Music: { events: ["music_start", "music_stop"] },
      Deck: { events: Object.keys(deck.events) },
    },
  };
}
